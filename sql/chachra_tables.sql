-- Tables 4 to 6 of Chachra et al. (2016): ROUGE-2 without stop words, in percent, on the stored
-- articles that have both an abstract and a body.
--
--   sqlite3 -box :memory: '.load build/medsum' "SELECT medsum_import('articles/')" \
--     '.read sql/chachra_tables.sql'
--
-- The paper's references were extracts that two experts chose; here they are the authors'
-- abstracts, which no method reads. Its human ratings (Table 3) and the agreement between its
-- experts (Table 5, second row) cannot be reproduced. Noun phrases stand in for Microsoft Text
-- Analytics.

DROP TABLE IF EXISTS temp.chachra_summary;
CREATE TEMP TABLE chachra_summary AS
WITH system(table_no, name, options) AS (VALUES
  (4, 'HO', '{"method":"outcome"}'),
  (4, 'KEA', '{"method":"keyphrase"}'),
  (4, 'Noun phrases', '{"method":"keyphrase","extractor":"noun_phrases"}'),
  (6, 'Hybrid MinLength, simset', '{"method":"hybrid","prefer":"min_length","model":"simset"}'),
  (6, 'Hybrid MaxLength, simset', '{"method":"hybrid","prefer":"max_length","model":"simset"}'),
  (6, 'Hybrid MaxScore, simset', '{"method":"hybrid","prefer":"max_score","model":"simset"}'),
  (6, 'Hybrid MinLength, biomedical', '{"method":"hybrid","prefer":"min_length"}'),
  (6, 'Hybrid MaxLength, biomedical', '{"method":"hybrid","prefer":"max_length"}'),
  (6, 'Hybrid MaxScore, biomedical', '{"method":"hybrid","prefer":"max_score"}')
)
SELECT a.id, system.table_no, system.name,
       count(*) AS sentences, group_concat(s.text, char(10)) AS summary
FROM medsum_article AS a CROSS JOIN system CROSS JOIN summarize(article(a.id), system.options) AS s
WHERE a.abstract <> '' AND a.body <> ''
GROUP BY a.id, system.name;

WITH pair(table_no, name, sentences, summary, reference) AS (
  SELECT table_no, name, sentences, summary, abstract
  FROM chachra_summary JOIN medsum_article USING (id)
  UNION ALL
  SELECT 5, 'HO vs. KEA', ho.sentences, ho.summary, kea.summary
  FROM chachra_summary AS ho JOIN chachra_summary AS kea USING (id)
  WHERE ho.name = 'HO' AND kea.name = 'KEA'
)
SELECT table_no, name AS system,
       round(100 * avg(r.recall), 2) AS recall,
       round(100 * avg(r.precision), 2) AS precision,
       round(100 * avg(r.f1), 2) AS f1,
       round(avg(sentences), 1) AS sentences
FROM pair, rouge(summary, reference, '{"remove_stop_words":true}') AS r
WHERE r.metric = '2'
GROUP BY table_no, name
ORDER BY table_no, name;
