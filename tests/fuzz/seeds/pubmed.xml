<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Journal><Title>Invented</Title><JournalIssue><PubDate><Year>2015</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>On gout</ArticleTitle><Abstract><AbstractText Label="RESULTS">Pain fell by 10<sup>2</sup>.</AbstractText></Abstract></Article>
<KeywordList><Keyword>gout</Keyword></KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/1</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<!-- withdrawn --><?page 2?>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article><Journal><Title>Invented</Title><JournalIssue><PubDate><Year>2015</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>On gout</ArticleTitle><Abstract><AbstractText Label="RESULTS"><![CDATA[Risk < 1.]]> It held.</AbstractText></Abstract></Article>
<KeywordList><Keyword>gout</Keyword></KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/2</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>3</PMID><Article><Journal><Title>Invented</Title><JournalIssue><PubDate><Year>2015</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>On gout</ArticleTitle><Abstract><AbstractText Label="RESULTS">Uric acid (UA) fell.</AbstractText></Abstract></Article>
<KeywordList><Keyword>gout</Keyword></KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/3</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
</PubmedArticleSet>
