-- For users' look-ups by concept. NLM sorts each file by these columns, which makes them cheap.
CREATE INDEX IF NOT EXISTS main.umls_mrconso_cui ON umls_mrconso (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrrel_cui1 ON umls_mrrel (CUI1);
CREATE INDEX IF NOT EXISTS main.umls_mrhier_cui ON umls_mrhier (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrsty_cui ON umls_mrsty (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrdef_cui ON umls_mrdef (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrcui_cui1 ON umls_mrcui (CUI1);
