-- Full-text search of the stored articles, with a summary of each hit that answers the question.
--
--   sqlite3 library.db '.load medsum' ".parameter set :question 'Does IL-6 predict stroke?'" \
--     '.read search.sql'
--
-- The index here is temporary. For a large library, create it once without "temp.".

CREATE VIRTUAL TABLE IF NOT EXISTS temp.article_search
USING fts5(title, text, content = '', tokenize = 'porter unicode61');

INSERT INTO article_search (rowid, title, text)
SELECT id, title, coalesce(body, abstract) FROM medsum_article
WHERE id NOT IN (SELECT rowid FROM article_search);

-- Each word of the question is quoted, so that FTS5 takes "IL-6" and "NOT" as text.
WITH hit AS MATERIALIZED (
  SELECT rowid AS id, rank
  FROM article_search('"' || replace(replace(trim(:question), '"', '""'), ' ', '" OR "') || '"')
  ORDER BY rank
  LIMIT 5
)
SELECT key, title, summarize(article(id), json_object('query', :question, 'sentences', 2)) AS answer
FROM hit JOIN medsum_article USING (id)
ORDER BY hit.rank;
