<pmc-articleset>
<article><front><article-meta><title-group><article-title>On gout</article-title></title-group></article-meta></front><body><sec><title>Results</title><p>Pain fell.</p></sec></body></article>
<!-- next --><article><front><article-meta><title-group><article-title>On gout</article-title></title-group></article-meta></front><body><sec><title>Results</title><p>Risk fell <xref ref-type="bibr">1</xref>.</p></sec></body></article>
<article><front><article-meta><title-group><article-title>On gout</article-title></title-group></article-meta></front><body><sec><title>Results</title><p><![CDATA[Risk < 1.]]></p></sec></body></article>
<article><front><article-meta><title-group><article-title>On gout</article-title></title-group></article-meta></front><body><sec><title>Results</title><p>It held.</p></sec></body></article>
</pmc-articleset>
