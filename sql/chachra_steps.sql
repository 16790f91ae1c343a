-- The hybrid method of Chachra et al. (2016), one step at a time. Each step is a table that you
-- may edit before the next one reads it. Change the first statement to follow another article.
--
--   sqlite3 -box :memory: '.load build/medsum' "SELECT medsum_import('fixtures/articles')" \
--     '.read sql/chachra_steps.sql'

DROP TABLE IF EXISTS temp.subject;
CREATE TEMP TABLE subject AS SELECT id FROM medsum_article WHERE pmcid = 'PMC0000001';

-- 3.1: six classifiers, and their weighted sum, say which sentences state a health outcome.
SELECT sentence_no, round(score, 2) AS score, round(rules, 2) AS rules, round(bayes, 2) AS bayes,
       round(ngrams, 2) AS ngrams, round(position, 2) AS position, round(length, 2) AS length,
       round(semantic, 2) AS semantic, text
FROM subject, score_outcomes(article(id)) AS outcome
ORDER BY outcome.score DESC LIMIT 5;

-- 3.2: KEA's 15 keyphrases.
DROP TABLE IF EXISTS temp.step_keyphrase;
CREATE TEMP TABLE step_keyphrase AS
SELECT rank, phrase, score FROM subject, extract_keyphrases(article(id));
SELECT * FROM step_keyphrase;

-- 3.3: the candidates are the five best sentences by outcome, and the five with most keyphrases.
DROP TABLE IF EXISTS temp.step_candidate;
CREATE TEMP TABLE step_candidate AS
SELECT candidate.*
FROM subject, hybrid_candidates(article(id), json_object(
  'keyphrases', json((SELECT json_group_array(phrase) FROM step_keyphrase)))) AS candidate;
SELECT * FROM step_candidate;

-- 3.3.1: which sentences entail which. Add '{"model":"simset"}' for the paper's own classifier.
DROP TABLE IF EXISTS temp.step_entailment;
CREATE TEMP TABLE step_entailment AS
SELECT premise_no, hypothesis_no, score FROM subject, entailment_graph(article(id));
SELECT * FROM step_entailment;

-- 3.3.2: a candidate gives way to a better sentence that it entails, and each group of linked
-- sentences that has no candidate adds its best.
DROP TABLE IF EXISTS temp.step_summary;
CREATE TEMP TABLE step_summary AS
SELECT sentence_no, text, why
FROM subject, summarize(article(id), json_object(
  'method', 'hybrid',
  'keyphrases', json((SELECT json_group_array(phrase) FROM step_keyphrase)),
  'candidates', json((
    SELECT json_group_array(json_object('sentence_no', sentence_no, 'score', score))
    FROM step_candidate)),
  'entailments', json((
    SELECT json_group_array(json_object('premise_no', premise_no, 'hypothesis_no', hypothesis_no))
    FROM step_entailment))));
SELECT * FROM step_summary;

-- With no table edited, that is the summary of a single call.
SELECT (SELECT group_concat(sentence_no) FROM step_summary) =
       (SELECT group_concat(sentence_no) FROM subject, summarize(article(id), '{"method":"hybrid"}'))
       AS same_as_one_call;
