-- Records which concepts each stored article mentions, for find_by_concept.sql,
-- corpus_concepts.sql and topic_digest.sql. It needs a vocabulary. Run it again after changing
-- the articles or the vocabulary.

BEGIN;
DROP TABLE IF EXISTS article_concept;
CREATE TABLE article_concept AS
SELECT id AS article_id, cui, name, mentions, salience, is_hub
FROM medsum_article, salience(article(id))
WHERE mentions > 0;
CREATE INDEX article_concept_cui ON article_concept (cui);
COMMIT;
