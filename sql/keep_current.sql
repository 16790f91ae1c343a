-- Keeps a summary of each row of papers(id, body) current, in a way that leaves the database
-- usable by clients that do not have medsum. Run it again whenever summaries should catch up.
--
-- The triggers call no medsum function: they only drop a summary whose text has changed. So any
-- client can write to papers and read paper_summary, and never sees a stale summary.

CREATE TABLE IF NOT EXISTS paper_summary (paper_id NOT NULL PRIMARY KEY, summary TEXT, error TEXT);

CREATE TRIGGER IF NOT EXISTS paper_summary_updated AFTER UPDATE OF id, body ON papers BEGIN
  DELETE FROM paper_summary WHERE paper_id IN (+old.id, +new.id);
END;
CREATE TRIGGER IF NOT EXISTS paper_summary_deleted AFTER DELETE ON papers BEGIN
  DELETE FROM paper_summary WHERE paper_id = +old.id;
END;
-- INSERT OR REPLACE removes the old row without firing the delete trigger.
CREATE TRIGGER IF NOT EXISTS paper_summary_replaced AFTER INSERT ON papers BEGIN
  DELETE FROM paper_summary WHERE paper_id = +new.id;
END;

INSERT INTO paper_summary (paper_id, summary, error)
SELECT key, summary, error
FROM summarize_each('
  SELECT id, body FROM papers
  WHERE NOT EXISTS (SELECT 1 FROM paper_summary WHERE paper_id = +papers.id)');

-- This view is always current: it summarizes what the table lacks as it is read. A client without
-- medsum gets "no such function" from the view, and from nothing else. A trigger that called
-- summarize() would be worse: it would stop that client from writing to papers at all.
CREATE VIEW IF NOT EXISTS paper_with_summary AS
SELECT papers.id,
       CASE WHEN paper_id IS NULL THEN summarize(body, '{"on_error":"null"}') ELSE summary END
         AS summary
FROM papers LEFT JOIN paper_summary ON paper_id = +papers.id;
