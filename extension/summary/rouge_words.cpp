#include "summary/rouge_words.h"

#include <initializer_list>

#include "base/strings.h"
#include "embedded/irregular_forms_txt.h"
#include "text/word_set.h"

namespace medsum {
namespace {

// Porter's algorithm, as ROUGE-1.5.5 departs from it: step 2 also shortens "bli" and "logi", and
// step 4 may take off three suffixes in turn. No library's stemmer gives these stems.
class Stemmer {
 public:
  explicit Stemmer(std::string_view word) : word_(word) {}

  std::string stem() {
    remove_inflection();
    replace(1, {{"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"},
                {"izer", "ize"},    {"biliti", "ble"},  {"bli", "ble"},   {"alli", "al"},
                {"entli", "ent"},   {"eli", "e"},       {"ousli", "ous"}, {"ization", "ize"},
                {"ation", "ate"},   {"ator", "ate"},    {"alism", "al"},  {"iveness", "ive"},
                {"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"},  {"iviti", "ive"},
                {"logi", "log"}});
    replace(1, {{"icate", "ic"},
                {"ative"},
                {"alize", "al"},
                {"iciti", "ic"},
                {"ical", "ic"},
                {"ful"},
                {"ness"}});
    replace(2, {{"al"},
                {"ance"},
                {"ence"},
                {"er"},
                {"ic"},
                {"able"},
                {"ible"},
                {"ant"},
                {"ement"},
                {"ou"},
                {"ism"},
                {"ate"},
                {"iti"},
                {"ous"},
                {"ive"},
                {"ize"}});
    replace(2, {{"ment"}});
    const bool has_ion = word_.ends_with("sion") || word_.ends_with("tion");
    replace(2, {{has_ion ? "ion" : "ent"}});

    const size_t last = word_.size() - 1;
    if (word_.ends_with('e') && measure(last) >= 1 && !is_short_syllable(last)) word_.pop_back();
    if (word_.ends_with("ll") && measure(word_.size()) > 1) word_.pop_back();
    return word_;
  }

 private:
  struct Rule {
    std::string_view suffix;
    std::string_view replacement;
  };

  // 'v' or 'c' for each of the first `size` letters.
  std::string shape(size_t size) const {
    std::string letters;
    for (size_t index = 0; index < size; ++index) {
      const bool is_vowel =
          word_[index] == 'y' ? letters.ends_with('c') : contains("aeiou", {&word_[index], 1});
      letters += is_vowel ? 'v' : 'c';
    }
    return letters;
  }

  // Porter's m: how often a consonant follows a vowel.
  int measure(size_t size) const {
    const std::string letters = shape(size);
    int count = 0;
    for (size_t at = 0; (at = letters.find("vc", at)) != std::string::npos; at += 2) ++count;
    return count;
  }

  bool is_short_syllable(size_t size) const {
    return measure(size) == 1 && shape(size).ends_with("cvc") &&
           !contains("wxy", {&word_[size - 1], 1});
  }

  // Only the first rule whose suffix fits is tried.
  void replace(int least_measure, std::initializer_list<Rule> rules) {
    for (const Rule& rule : rules) {
      if (!word_.ends_with(rule.suffix)) continue;
      const size_t kept = word_.size() - rule.suffix.size();
      if (measure(kept) >= least_measure) word_.erase(kept).append(rule.replacement);
      return;
    }
  }

  void remove_inflection() {
    replace(0, {{"sses", "ss"}, {"ies", "i"}, {"ss", "ss"}, {"s"}});
    const size_t ending = word_.ends_with("ed") ? 2 : word_.ends_with("ing") ? 3 : 0;
    if (word_.ends_with("eed")) {
      replace(1, {{"eed", "ee"}});
    } else if (ending != 0 && contains(shape(word_.size() - ending), "v")) {
      word_.erase(word_.size() - ending);
      const bool is_doubled = word_.size() > 1 && word_.back() == word_[word_.size() - 2];
      if (is_doubled && !contains("aeiouylsz", {&word_.back(), 1})) {
        word_.pop_back();
      } else if (word_.ends_with("at") || word_.ends_with("bl") || word_.ends_with("iz") ||
                 is_short_syllable(word_.size())) {
        word_ += 'e';
      }
    }
    if (word_.ends_with('y') && contains(shape(word_.size() - 1), "v")) word_.back() = 'i';
  }

  std::string word_;
};

}  // namespace

std::string rouge_stem(std::string_view word) {
  if (word.size() <= 3) return std::string(word);
  static const WordTable kIrregular(embedded::irregular_forms_txt());
  const std::string_view base = kIrregular[word];
  return base.empty() ? Stemmer(word).stem() : std::string(base);
}

bool is_rouge_stop_word(std::string_view word) {
  // The SMART system's list, as ROUGE-1.5.5 has it.
  static const WordSet kStopWords(
      "a able about above according accordingly across actually after afterwards again against all "
      "allow allows almost alone along already also although always am amid among amongst an and "
      "another any anybody anyhow anyone anything anyway anyways anywhere ap apart appear "
      "appreciate appropriate apr are around as aside ask asking associated at aug available away "
      "awfully b be became because become becomes becoming been before beforehand behind being "
      "believe below beside besides best better between beyond both brief but by c came can cannot "
      "cant cause causes certain certainly changes clearly co com come comes concerning "
      "consequently consider considering contain containing contains corresponding could course "
      "currently d dec definitely described despite did different do does doing done down "
      "downwards during e each edu eg eight either else elsewhere enough entirely especially et "
      "etc even ever every everybody everyone everything everywhere ex exactly example except f "
      "far feb few fifth five followed following follows for former formerly forth four fri from "
      "further furthermore g get gets getting given gives go goes going gone got gotten greetings "
      "h had happens hardly has have having he hello help hence her here hereafter hereby herein "
      "hereupon hers herself hi him himself his hither hopefully how howbeit however i ie if "
      "ignored immediate in inasmuch inc indeed index indicate indicated indicates inner insofar "
      "instead into inward is it its itself j jan jul jun just k keep keeps kept know known knows "
      "l lately later latter latterly least less lest let like liked likely little look looking "
      "looks ltd m mainly many mar may maybe me mean meanwhile merely might mon more moreover most "
      "mostly much must my myself n namely nd near nearly necessary need needs neither never "
      "nevertheless new news next nine no nobody non none noone nor normally not nothing nov novel "
      "now nowhere o obviously oct of off often oh ok okay old on once one ones only onto or other "
      "others otherwise ought our ours ourselves out outside over overall own p particular "
      "particularly per perhaps placed please plus possible presumably probably provides q que "
      "quite qv r rather rd re really reasonably regarding regardless regards relatively "
      "respectively reuters right s said same sat saw say saying says second secondly see seeing "
      "seem seemed seeming seems seen self selves sensible sent sep serious seriously seven "
      "several shall she should since six so some somebody somehow someone something sometime "
      "sometimes somewhat somewhere soon sorry specified specify specifying still sub such sup "
      "sure t take taken tech tell tends th than thank thanks thanx that thats the their theirs "
      "them themselves then thence there thereafter thereby therefore therein theres thereupon "
      "these they think third this thorough thoroughly those though three through throughout thru "
      "thu thus to together too took toward towards tried tries truly try trying tue twice two u "
      "un under unfortunately unless unlikely until unto up upon us use used useful uses using "
      "usually uucp v value various very via viz vs w want wants was way we wed welcome well went "
      "were what whatever when whence whenever where whereafter whereas whereby wherein whereupon "
      "wherever whether which while whither who whoever whole whom whose why will willing wish "
      "with within without wonder would x y yes yet you your yours yourself yourselves z zero");
  return kStopWords.contains(word);
}

}  // namespace medsum
