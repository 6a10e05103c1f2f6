//! Words that say little about a note. The list is model-written.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::fold::fold_into;

/// The list of stop words is short on purpose: a long list drops words that carry meaning in code.
const STOP_WORDS: &str = "
    a an the and or but if of to in on at by for with from as into about is are was were be been being am do does did
    has have had it its this that these those i me my we us our you your he him his she her they them their there
    what when where which who whom why how would could should can will so than then not no get any some
    o os um uma uns umas de da das dos em na nas nos ao aos por pelo pela para com que e ou se foi são ser é não seu sua
    qual quais quem quando onde como quanto quantos quantas porque
    का के की को में से पर ने और या है हैं था थे थी यह वह इस उस एक लिए किया गया क्या कौन कब कहाँ क्यों कैसे कितने कितनी कितना किस किसने सा
    किन किसे किसके किसका कौनसा इन उन इसके उसके अपने भी ही तो कि जो द्वारा हुआ हुई हुए होता होती होते जाता जाती जाते गई गए रहा रही रहे
    של את על עם אל זה זו הוא היא הם היה הייתה היו לא כי או גם מה מי מתי איפה היכן למה מדוע איך כיצד כמה איזה איזו אילו באיזה באיזו האם מהו מהי
    的 了 是 在 和 有 这 那 些 什 么 哪 谁 吗 呢 何 怎 の は を に が と で か
";

fn folded_set(words: &str) -> HashSet<String> {
    let folded = |word| {
        let mut folded = String::new();
        fold_into(&mut folded, word);
        folded
    };
    words.split_whitespace().map(folded).collect()
}

pub fn is_stop_word(folded: &str) -> bool {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| folded_set(STOP_WORDS));
    WORDS.contains(folded)
}

/// Whether a word is common in Portuguese, and rare in English and in code.
pub(super) fn suggests_portuguese(folded: &str) -> bool {
    matches!(
        folded,
        "o" | "e"
            | "de"
            | "da"
            | "das"
            | "dos"
            | "que"
            | "para"
            | "um"
            | "uma"
            | "em"
            | "na"
            | "nao"
            | "ao"
            | "por"
            | "os"
            | "foi"
            | "sem"
    ) || folded.ends_with("cao")
        || folded.ends_with("coes")
}
