//! Words that say little about a note. The list is model-written.

use std::sync::LazyLock;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use super::fold::fold_into;

// The lists are short on purpose: a long list drops words that carry meaning in code.
const ENGLISH: &str = "
    a an the and or but if of to in on at by for with from as into about is are was were be been being am do does did
    has have had it its this that these those i me my we us our you your he him his she her they them their there
    what when where which who whom why how would could should can will so than then not no get any some
";
/// Without accents, as the words are once folded.
const PORTUGUESE: &str = "
    o os um uma uns umas de da das dos em na nas nos ao aos por pelo pela para com que e ou se foi sao ser nao seu sua
    qual quais quem quando onde como quanto quantos quantas porque
";
const OTHER_SCRIPTS: &str = "
    का के की को में से पर ने और या है हैं था थे थी यह वह इस उस एक लिए किया गया क्या कौन कब कहाँ क्यों कैसे कितने कितनी कितना किस किसने सा
    किन किसे किसके किसका कौनसा इन उन इसके उसके अपने भी ही तो कि जो द्वारा हुआ हुई हुए होता होती होते जाता जाती जाते गई गए रहा रही रहे
    של את על עם אל זה זו הוא היא הם היה הייתה היו לא כי או גם מה מי מתי איפה היכן למה מדוע איך כיצד כמה איזה איזו אילו באיזה באיזו האם מהו מהי
    في من إلى على عن مع أن أو و ما ماذا متى أين كيف كم لماذا هل أي هو هي هذا هذه ذلك تلك التي الذي الذين كان كانت تم لا لم قد
    از به با را که این آن است برای چه چرا
    и в во на с со к по из у о об от для за не что как это а но или ли же бы был была было были где когда кто почему какой
    的 了 是 在 和 有 这 那 些 什 么 哪 谁 吗 呢 何 怎 の は を に が と で か
";

/// Stop words in their own languages, which may as well lose their accents.
const ACCENTED: [&str; 4] = ["à", "às", "só", "á"];

pub fn is_stop_word(folded: &str) -> bool {
    static LATIN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [ENGLISH, PORTUGUESE]
            .into_iter()
            .flat_map(str::split_ascii_whitespace)
            .collect()
    });
    static OTHERS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let folded = |word| {
            let mut folded = String::new();
            fold_into(&mut folded, word);
            folded
        };
        OTHER_SCRIPTS.split_whitespace().map(folded).collect()
    });
    if folded.is_ascii() {
        LATIN.contains(folded)
    } else {
        OTHERS.contains(folded)
    }
}

/// Whether only its accents keep a word, such as `thé`, from being an English stop word.
pub(super) fn loses_its_meaning(word: &str, folded: &str) -> bool {
    is_stop_word(folded)
        && ENGLISH
            .split_ascii_whitespace()
            .any(|english| english == folded)
        && {
            let lower: String = word.nfkc().flat_map(char::to_lowercase).collect();
            !lower.is_ascii()
                && lower.chars().all(char::is_lowercase)
                && !ACCENTED.contains(&lower.as_str())
        }
}
