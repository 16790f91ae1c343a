-- Table 1 of Plaza, Stevenson and Díaz (2011), on the stored articles that have an abstract: the
-- ROUGE recall of 30% extracts, with Wilcoxon tests, the choice of relations, and how often the
-- strategies disagree. Import a vocabulary and the articles first. It needs SQLite's sqrt().

DROP TABLE IF EXISTS temp.plaza_system;
CREATE TEMP TABLE plaza_system AS
SELECT column1 AS system, column2 AS experiment, column3 AS options FROM (VALUES
  ('weighted', 'strategy', '{"method":"graph","wsd":"weighted"}'),
  ('all',      'strategy', '{"method":"graph","wsd":"all"}'),
  ('jdi',      'strategy', '{"method":"graph","wsd":"jdi"}'),
  ('ppr_w2w',  'strategy', '{"method":"graph","wsd":"ppr_w2w"}'),
  ('ppr',      'strategy', '{"method":"graph","wsd":"ppr"}'),
  ('first',    'strategy', '{"method":"graph","wsd":"first"}'),
  ('context',  'strategy', '{"method":"graph","wsd":"context"}'),
  ('lead',     'baseline', '{"method":"lead"}'),
  ('is_a', 'relations', '{"method":"graph","relations":["is_a"]}'),
  ('is_a, other_related', 'relations', '{"method":"graph","relations":["is_a","other_related"]}'),
  ('is_a, associated_with', 'relations',
   '{"method":"graph","relations":["is_a","associated_with"]}'),
  ('other_related, associated_with', 'relations',
   '{"method":"graph","relations":["other_related","associated_with"]}'),
  ('fitted section weights', 'sections', '{"method":"graph","section_weights":"fitted"}'));

DROP VIEW IF EXISTS temp.plaza_article;
CREATE TEMP VIEW plaza_article AS
SELECT id, abstract FROM medsum_article WHERE abstract <> '' AND body <> '';

DROP TABLE IF EXISTS temp.plaza_extract;
CREATE TEMP TABLE plaza_extract (system, article_id, sentence_no, text,
                                 PRIMARY KEY (system, article_id, sentence_no)) WITHOUT ROWID;
INSERT INTO plaza_extract
SELECT system, id, sentence_no, text
FROM plaza_article CROSS JOIN plaza_system, summarize(article(id), options);

DROP TABLE IF EXISTS temp.plaza_score;
CREATE TEMP TABLE plaza_score (system, metric, article_id, recall,
                               PRIMARY KEY (system, metric, article_id)) WITHOUT ROWID;
INSERT INTO plaza_score
SELECT system, metric, article_id, recall
FROM (SELECT system, article_id, group_concat(text, char(10)) AS summary
      FROM plaza_extract GROUP BY system, article_id)
JOIN plaza_article ON id = article_id, rouge(summary, abstract)
WHERE metric <> 'L';

DROP TABLE IF EXISTS temp.plaza_table1;
CREATE TEMP TABLE plaza_table1 AS
SELECT experiment, system,
       round(avg(recall) FILTER (WHERE metric = '1'), 4) AS r1,
       round(avg(recall) FILTER (WHERE metric = '2'), 4) AS r2,
       round(avg(recall) FILTER (WHERE metric = 'W'), 4) AS rw,
       round(avg(recall) FILTER (WHERE metric = 'SU4'), 4) AS rsu4
FROM plaza_score JOIN plaza_system USING (system)
GROUP BY system;

-- The signed-rank test, by the normal approximation. Articles on which two systems score the same
-- are left out, and tied differences share their mean rank. z is positive if `system` is better.
DROP TABLE IF EXISTS temp.plaza_wilcoxon;
CREATE TEMP TABLE plaza_wilcoxon AS
WITH difference AS (
  SELECT a.system, b.system AS rival, a.metric, round(a.recall - b.recall, 12) AS gain
  FROM plaza_system x JOIN plaza_system y
    ON x.rowid < y.rowid AND (y.experiment IN ('strategy', 'baseline') OR x.system = 'weighted')
    OR x.experiment = 'sections' AND y.experiment = 'baseline'
  CROSS JOIN plaza_score a ON a.system = x.system
  CROSS JOIN plaza_score b
    ON (b.system, b.metric, b.article_id) = (y.system, a.metric, a.article_id)
  WHERE gain <> 0),
ranked AS (
  SELECT *, (rank() OVER by_size + count(*) OVER by_size) / 2.0 AS place
  FROM difference
  WINDOW by_size AS (PARTITION BY system, rival, metric ORDER BY abs(gain))),
tested AS (
  SELECT system, rival, metric, count(*) AS articles,
         sum(iif(gain > 0, place, -place)) / sqrt(sum(place * place)) AS z
  FROM ranked GROUP BY system, rival, metric)
SELECT *, abs(z) > 1.96 AS significant FROM tested;

DROP TABLE IF EXISTS temp.plaza_choice;
CREATE TEMP TABLE plaza_choice (system, article_id, start, length, senses, cui,
                                PRIMARY KEY (system, article_id, start, length)) WITHOUT ROWID;
INSERT INTO plaza_choice
SELECT system, id, start, length, count(*), max(cui) FILTER (WHERE chosen)
FROM plaza_article CROSS JOIN plaza_system, map_concepts(article(id), options)
WHERE experiment = 'strategy' AND system NOT IN ('all', 'weighted')
GROUP BY system, id, start, length;

-- The shares of all mentions, and of the ambiguous ones, for which two strategies choose different
-- concepts, and the share of the first one's sentences that the second leaves out.
DROP TABLE IF EXISTS temp.plaza_disagreement;
CREATE TEMP TABLE plaza_disagreement AS
WITH strategy AS (SELECT DISTINCT system FROM plaza_choice)
SELECT x.system, y.system AS rival,
       round(avg(a.cui <> b.cui), 4) AS mentions,
       round(avg(a.cui <> b.cui) FILTER (WHERE a.senses > 1), 4) AS ambiguous_mentions,
       (SELECT round(avg(other.system IS NULL), 4)
        FROM plaza_extract own LEFT JOIN plaza_extract other
          ON (other.system, other.article_id, other.sentence_no)
           = (y.system, own.article_id, own.sentence_no)
        WHERE own.system = x.system) AS sentences
FROM strategy x JOIN strategy y ON x.system < y.system
CROSS JOIN plaza_choice a ON a.system = x.system
CROSS JOIN plaza_choice b
  ON (b.system, b.article_id, b.start, b.length) = (y.system, a.article_id, a.start, a.length)
GROUP BY x.system, y.system;

SELECT * FROM plaza_table1 ORDER BY experiment DESC, r2 DESC;
SELECT system, rival, metric, articles, round(z, 2) AS z FROM plaza_wilcoxon WHERE significant;
SELECT * FROM plaza_disagreement;
