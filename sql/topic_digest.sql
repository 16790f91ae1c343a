-- One sourced digest for each of the ten commonest topics. Run article_concepts.sql first.
-- An article's topics are the three concepts that it mentions most.

WITH about AS (
  SELECT article_id, cui, name
  FROM (SELECT *, row_number() OVER (PARTITION BY article_id ORDER BY mentions DESC, cui) AS place
        FROM article_concept)
  WHERE place <= 3
), topic AS (
  SELECT cui FROM about GROUP BY cui ORDER BY count(*) DESC, cui LIMIT 10
)
SELECT name AS topic,
       count(*) AS articles,
       summarize_all(article(id), key, json_object('query', name, 'sentences', 5)) AS digest
FROM topic JOIN about USING (cui) JOIN medsum_article ON id = article_id
GROUP BY cui
ORDER BY articles DESC, topic;
