-- The UMLS Semantic Network, under NLM's column names. Rows here override the built-in network.

-- Semantic types (RT = 'STY') and relations (RT = 'RL').
CREATE TABLE IF NOT EXISTS main.umls_srdef (
  RT TEXT, UI TEXT, STY_RL TEXT, STN_RTN TEXT, DEF TEXT, EX TEXT, UN TEXT, NH TEXT, ABR TEXT,
  RIN TEXT, import_id INTEGER
);

-- Links between them, by name. LS is D (inherited), DNI (not inherited) or B (blocked).
CREATE TABLE IF NOT EXISTS main.umls_srstr (
  STY_RL1 TEXT, RL TEXT, STY_RL2 TEXT, LS TEXT, import_id INTEGER
);
