// Every output format, as MetaMap writes it and as users capture it.
#include "metamap/support.h"

namespace medsum::test {
namespace {

const std::string kColumns =
    "sentence_no, start, length, term, cui, name, semantic_types, negated, chosen, source";
const Lines kExpected = {
    "1|1|7|Aspirin|C0004057|Aspirin|orch,phsu|0|1|metamap",
    "1|17|5|fever|C0015967|Fever|sosy|0|1|metamap",
    "1|40|4|cold|C0009443|Common Cold|dsyn|0|1|metamap",
    "1|40|4|cold|C0009264|Cold Temperature|npop|0|1|metamap",
    "2|49|21|myocardial infarction|C0027051|Myocardial Infarction|dsyn|1|1|metamap"};

const std::string kBanner =
    "/opt/mm/bin/SKRrun.20 /opt/mm/bin/metamap20.BINARY.Linux --lexicon db -Z 2020AA\n"
    "Berkeley DB databases (USAbase 2020AA strict model) are open.\n\n"
    "Control options:\n  lexicon=db\n";

std::string output(const std::string& name) { return fixture("metamap/" + name); }

}  // namespace

TEST_CASE("all formats give the same rows, however the file was saved") {
  const std::string name = GENERATE("human.txt", "prolog.txt", "metamap.xml", "metamap.json",
                                    "metamap.mmi", "lite.mmi", "lite.json");
  const std::string clean = output(name);
  Lines variants = {clean,
                    "\xEF\xBB\xBF" + clean,
                    replaced(clean, "\n", "\r\n"),
                    replaced(clean, "\n", "\r"),
                    replaced(clean, "lowered fever in", "lowered\u00A0fever\u00A0in"),
                    "\n\n" + clean + "\n\n",
                    clean.substr(0, clean.size() - 1),
                    "# Run of 3 May\n" + clean,
                    clean + clean};
  if (!name.starts_with("lite")) variants.push_back(kBanner + "|: " + clean + "|:\n");
  MappingDatabase db;
  db.add(kColdTrial);
  for (const std::string& variant : variants) {
    INFO(variant);
    db.rows("DELETE FROM medsum_mapping");
    CHECK_THAT(db.import_text(variant), says(R"("mappings":5,"replaced":0,"unplaced":0)"));
    CHECK(db.mappings(kColumns) == kExpected);
  }
}

TEST_CASE("output with sentences creates its article") {
  const std::string name = GENERATE("human.txt", "prolog.txt", "metamap.xml", "metamap.json");
  MappingDatabase db;
  CHECK_THAT(db.import_text(output(name)), says(R"("articles_created":1)"));
  CHECK(db.value("SELECT article_text(article('cold-trial'))") == kColdTrial);
  CHECK(db.mappings(kColumns) == kExpected);
  CHECK(db.mappings("CAST(score AS INTEGER)") == Lines{"1000", "753", "753", "753", "1000"});
}

TEST_CASE("output that is cut off is refused, and stores nothing") {
  const std::string name = GENERATE("prolog.txt", "metamap.xml", "metamap.json", "lite.json");
  const std::string whole = output(name);
  MappingDatabase db;
  db.add(kColdTrial);
  for (const size_t size : {whole.size() / 2, whole.rfind('\n', whole.size() - 2)}) {
    INFO(whole.substr(0, size));
    CHECK_THROWS_WITH(db.import_text(whole.substr(0, size)),
                      says("output: line ") && says("cut off"));
  }
  CHECK(db.mappings("cui").empty());
}

TEST_CASE("faulty output is refused with its cause") {
  MappingDatabase db;
  db.add(kColdTrial);
  CHECK_THROWS_WITH(db.import_text(replaced(output("lite.json"), R"("C0004057")", "null")),
                    says(R"("cui" is missing)"));
  CHECK_THROWS_WITH(db.import_text(replaced(output("human.txt"), "C0004057:", "")),
                    says("line 9") && says("-I"));
  CHECK_THROWS_WITH(db.import_text(replaced(output("lite.mmi"), "Fever", std::string(20'000, 'x'))),
                    says("line 2: a term or name is over"));
  CHECK_THROWS_WITH(db.import_text(kBanner), says("no output"));
  CHECK_THROWS_WITH(db.import_text(replaced(output("prolog.txt"), "lowered", "lower\xE9")),
                    says("not UTF-8"));
  CHECK_THROWS_WITH(db.import_text(output("metamap.mmi") + "cold-trial|MMI|5.18|Cold|C00"),
                    says("line 6: expected id|MMI"));
  CHECK_THROWS_WITH(db.import_text(replaced(output("metamap.xml"), "</Phrases>", "</Phrase>")),
                    says("line 65"));
  CHECK_THROWS_WITH(db.import_text(replaced(output("metamap.json"), "CandidateCUI", "CUI")),
                    says("line 2") && says("\"CandidateCUI\" is missing"));
}

TEST_CASE("an article that speaks of MetaMap is still an article") {
  MappingDatabase db;
  db.import_text(
      "Processing took two days: we ran MetaMap with -N.\nIts XML has an <MMO> for each record, "
      "and its JSON a member AllDocuments.\nWe kept the id|MMI|score fields.");
  CHECK(db.value("SELECT count(*) FROM medsum_article") == "1");
}

TEST_CASE("JSON may hold the tagger's message and raw control characters") {
  std::string json = replaced(output("metamap.json"), "{\"AllDocuments\":[",
                              "{\"AllDocuments\":[Established connection $stream(1) to TAGGER.");
  json = replaced(json, "was seen", "was\tseen");
  MappingDatabase db;
  db.import_text(json);
  CHECK(db.mappings(kColumns) == kExpected);
}

TEST_CASE("the XML of 2008, whose phrases have candidates that are not mappings") {
  MappingDatabase db;
  db.import_text(R"(<!DOCTYPE MMO SYSTEM "absent.dtd"><MMO><Args/>
    <Negations><Negation><NegConcepts><NegConcept><NegConcCUI>C0000002</NegConcCUI></NegConcept>
    </NegConcepts><NegConcPIs><NegConcPI><StartPos>25</StartPos><Length>5</Length></NegConcPI>
    </NegConcPIs></Negation></Negations>
    <Utterances><Utterance><PMID>X:1.2</PMID><Location>ti</Location><SeqNo>1</SeqNo>
    <UText>No cough &amp; wheeze</UText><Phrases><Phrase><PText>No cough</PText>
    <PStartPos>22</PStartPos><PSpanLen>8</PSpanLen>
    <Candidates><Candidate><UMLSCUI>C0000001</UMLSCUI></Candidate></Candidates>
    <Mappings><Mapping><MapNegScore>-900</MapNegScore><Candidates><Candidate>
    <NegScore>-861</NegScore><UMLSCUI>C0000002</UMLSCUI><UMLSConcept>Tussis</UMLSConcept>
    <UMLSPreferred>Coughing</UMLSPreferred><STs><ST>sosy</ST></STs>
    <Spans><Span><StartPos>25</StartPos><SpanLen>5</SpanLen></Span></Spans>
    </Candidate></Candidates></Mapping></Mappings></Phrase></Phrases></Utterance></Utterances></MMO>)");
  CHECK(db.value("SELECT key, body FROM medsum_article") == "X:1.2|No cough & wheeze");
  CHECK(db.mappings("term, cui, name, score, negated") == Lines{"cough|C0000002|Coughing|861.0|1"});
}

TEST_CASE("older Prolog: quotes, no offsets, and a list of negations") {
  MappingDatabase db;
  db.import_text(R"(utterance('a.tx.1',"Crohn's ""quiet"" tumours grew.").
phrase('Crohn''s "quiet" tumours',[punc([inputmatch([')'])])]).
mappings([map(-900,[ev(-660,'C1','Crohn\'s','Crohn''s disease',[],[dsyn],[],no,no),ev(-827,'C2',tumor,neoplasm,[],[neop],[],yes,no)])]).
'EOU'.
args('metamap',[]).
neg_list([negation(nega,no,[0/2],['C3':'Pain'],[3/4])]).
utterance('b.tx.1',"No pain, then pain.",0/19,[]).
phrase('No pain, then pain.',[],0/19,[]).
mappings([map(-900,[ev(-900,'C3','Pain','Pain',[],[sosy],[],yes,no,[],[3/4]),ev(-900,'C3','Pain','Pain',[],[sosy],[],yes,no,[],[14/4])])]).
'EOU'.
)");
  CHECK(db.mappings("start, term, name, negated") == Lines{"1|Crohn's|Crohn's disease|0",
                                                           "17|tumours|neoplasm|0", "4|pain|Pain|1",
                                                           "15|pain|Pain|0"});
}

TEST_CASE("human-readable output: names with brackets, synonyms, and lower-scored mappings") {
  MappingDatabase db;
  const std::string counts = db.import_text(R"(Processing 00000000.tx.1: Renal apnoea, CD4 cells.

Phrase: "Renal apnoea,"
Meta Candidates (Total=1; Excluded=0; Pruned=0; Remaining=1)
   500   C0000009:Sleep [Organism Function]
Meta Mapping (888):
   1.    694   C0000001:Kidney (Entire kidney (body structure) {MTH,NCI}) [Body Part, Organ, or Organ Component,Tissue]
            a synonym
   2.    861   C0000002:Apnea {MSH} [Pathologic Function]
Meta Mapping (700):
   700   C0000003:Apnea (Apnea: [D]) [Finding]

Phrase: "CD4 cells."
Meta Mapping (888):
   694   C0000004:T4 [Cell]
   861   C0000005:Corpuscle [Cell]
'EOT'.
)");
  CHECK(db.mappings("term, name, semantic_types, chosen") ==
        Lines{"Renal|Entire kidney (body structure)|bpoc,tisu|1", "apnoea|Apnea|patf|1",
              "apnoea|Apnea: [D]|fndg|0"});
  CHECK_THAT(counts, says(R"("unplaced":2)"));  // Either synonym could be either word.
}

TEST_CASE("MMI: repeats, pieces, old positions, odd triggers and abbreviations") {
  MappingDatabase db;
  db.add(
      R"(Lung and skin cancer recurs. Lung and skin cancer in multiple sclerosis (MS). MS "a|b".)",
      "k");
  db.import_text(
      "'k'|AA|MS|multiple sclerosis|1|2|3|18|73:2\n"
      "'k'|MMI|9|L|C1|[neop]|[\"Lung Cancer\"-tx-1-\"Lung "
      "cancer\"-noun-0]|TX|[0/4,14/6],[29/4,43/6]|\n"
      "'k'|MM|8|S|C2|[bdsy]|[\"Skin\"-tx-1-\"skin\"]|TX|9:4|38:4\n"
      "'k'|MMI|7|M|C3|[dsyn]|[\"MS\"-tx-3-\"multiple sclerosis\"-noun-0]|TX|78/2|C10.114\n"
      "'k'|MMI|6,5|A|C4|[inpr]|\"A\"\"-text-0-\"a|b\"\"--1|82/4\n");
  CHECK(db.mappings("start, term, cui, score, negated") ==
        Lines{"1|Lung and skin cancer|C1|9.0|0", "10|skin|C2|8.0|0",
              "30|Lung and skin cancer|C1|9.0|0", "39|skin|C2|8.0|0", "79|MS|C3|7.0|0",
              "83|a|b\"|C4|6.5|1"});
}

}  // namespace medsum::test
