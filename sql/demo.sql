-- Run from the project's root: sqlite3 :memory: '.read sql/demo.sql'
.load build/medsum
.mode list

.print 'The default summary needs no set-up:'
.print
SELECT summarize(readfile('fixtures/articles/hypertension-trial.xml'), '{"words":100}');

CREATE TEMP TABLE imported AS
SELECT medsum_import('fixtures/vocabulary'), medsum_import('fixtures/articles');

.print
.print 'With a vocabulary, the concept-graph method:'
.print
SELECT summarize(article('PMC0000001'), '{"method":"graph","sentences":3}');

.print
.print 'The most salient concepts:'
.mode box
SELECT cui, name, round(salience, 2) AS salience, mentions
FROM salience(article('PMC0000001'))
ORDER BY salience DESC
LIMIT 5;
