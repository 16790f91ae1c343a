-- The concept-graph method of Plaza, Stevenson and Díaz (2011), one step at a time. Each step is a
-- table that you can read or change before the next step uses it.
-- Import fixtures/vocabulary and fixtures/articles first.

DROP VIEW IF EXISTS temp.step_article;
CREATE TEMP VIEW step_article AS SELECT id FROM medsum_article WHERE pmcid = 'PMC0000001';

-- Section 3.1: the sentences of the body.
DROP TABLE IF EXISTS temp.step_sentence;
CREATE TEMP TABLE step_sentence AS SELECT s.* FROM step_article, split_sentences(article(id)) s;

-- Sections 3.2 and 4: each mention's candidate concepts, and the one that JDI chooses.
DROP TABLE IF EXISTS temp.step_sense;
CREATE TEMP TABLE step_sense AS
SELECT m.* FROM step_article, map_concepts(article(id), '{"wsd":"weighted"}') m;

DROP VIEW IF EXISTS temp.step_senses_option;
CREATE TEMP VIEW step_senses_option AS
SELECT json_object('wsd', 'weighted', 'senses', json_group_array(
         json_object('start', start, 'length', length, 'cui', cui, 'chosen', chosen))) AS options
FROM step_sense;

-- Section 3.3: the document graph of those senses, weighted by equation 1.
DROP TABLE IF EXISTS temp.step_edge;
CREATE TEMP TABLE step_edge AS
SELECT g.* FROM step_article, step_senses_option, concept_graph(article(id), options) g;

DROP VIEW IF EXISTS temp.step_edges_option;
CREATE TEMP VIEW step_edges_option AS
SELECT json_set((SELECT options FROM step_senses_option), '$.method', 'graph', '$.edges',
         json_group_array(json_object('cui1', cui1, 'cui2', cui2, 'relation', relation,
                                      'weight', weight))) AS options
FROM step_edge;

-- Section 3.4: salience (equations 2 and 5), hubs and clusters, from those edges.
DROP TABLE IF EXISTS temp.step_vertex;
CREATE TEMP TABLE step_vertex AS
SELECT v.* FROM step_article, step_edges_option, salience(article(id), options) v;

-- Section 3.5: the votes of each sentence graph (equation 3), and equation 4 in plain SQL.
DROP TABLE IF EXISTS temp.step_vote;
CREATE TEMP TABLE step_vote AS
SELECT v.* FROM step_article, step_edges_option, sentence_votes(article(id), options) v;

DROP VIEW IF EXISTS temp.step_score;
CREATE TEMP VIEW step_score AS
SELECT sentence_no, total(vote / size) AS score
FROM step_sentence
LEFT JOIN step_vote USING (sentence_no)
LEFT JOIN (SELECT cluster, count(*) AS size FROM step_vertex GROUP BY cluster) USING (cluster)
GROUP BY sentence_no;

SELECT name, round(salience, 2) AS salience, cluster FROM step_vertex WHERE is_hub;

-- The summary, with medsum's scores beside those of step_score.
SELECT s.sentence_no, round(s.score, 4) AS score, round(step_score.score, 4) AS score_in_sql, s.text
FROM step_article, step_edges_option, summarize(article(id), options) s
JOIN step_score USING (sentence_no)
ORDER BY s.sentence_no;
