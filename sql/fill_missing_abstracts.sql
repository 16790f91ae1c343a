-- Writes a summary for each row of papers(id, abstract, body) that has no abstract.
--
-- Summaries go to a table of their own, so they are never mistaken for the authors' words. A row
-- that cannot be read gets its error there, and the rest go on. Each run commits the next 5,000
-- rows and prints how many it added, so an interrupted job loses one batch at most:
--
--   while n=$(sqlite3 -bail papers.db '.load medsum' '.read fill_missing_abstracts.sql') &&
--     [ "$n" -gt 0 ]; do echo "$n more"; done
--
-- To try the failed rows again: DELETE FROM generated_abstract WHERE error IS NOT NULL.

CREATE TABLE IF NOT EXISTS generated_abstract (
  paper_id NOT NULL PRIMARY KEY,
  summary TEXT,
  error TEXT,
  made_by TEXT NOT NULL
);

-- "+id" compares ids as they are stored, which lets the look-up use the primary key.
INSERT INTO generated_abstract (paper_id, summary, error, made_by)
SELECT key, summary, error, 'medsum ' || medsum_version()
FROM summarize_each('
  SELECT id, body FROM papers
  WHERE NOT EXISTS (SELECT 1 FROM generated_abstract WHERE paper_id = +papers.id)
    AND coalesce(trim(abstract), '''') = '''' AND body IS NOT NULL
  LIMIT 5000');

SELECT changes();
