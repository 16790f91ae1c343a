-- The articles that mention a concept, or any narrower one. Run article_concepts.sql first.
--
--   sqlite3 library.db '.load medsum' ".parameter set :term 'heart diseases'" \
--     '.read find_by_concept.sql'

WITH RECURSIVE wanted(cui) AS (
  SELECT cui FROM map_concepts(:term, '{"wsd":"all"}')
  UNION  -- Not UNION ALL: hierarchies have cycles.
  SELECT CUI2 FROM wanted JOIN umls_mrrel ON CUI1 = wanted.cui WHERE REL = 'CHD'
)
SELECT key, title, sum(mentions) AS mentions, group_concat(name, '; ') AS concepts
FROM wanted JOIN article_concept USING (cui) JOIN medsum_article ON id = article_id
GROUP BY id
ORDER BY 3 DESC, key;
