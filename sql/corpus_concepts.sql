-- The most salient concepts of the stored articles. Run article_concepts.sql first.
-- Each article has one vote, shared among its concepts by salience, so length does not count.

SELECT cui, name, count(*) AS articles, round(sum(share), 3) AS weight
FROM (SELECT cui, name, salience / sum(salience) OVER (PARTITION BY article_id) AS share
      FROM article_concept)
GROUP BY cui
ORDER BY sum(share) DESC, cui
LIMIT 20;
