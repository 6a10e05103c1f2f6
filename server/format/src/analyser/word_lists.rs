//! Words that say little about a note. Both lists are model-written.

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

/// What people say to an assistant whatever the subject. A note that has only these does not
/// clearly match.
const EVERYDAY_WORDS: &str = "
    again ago all already also always another anything back bad best better both bit check come continue day done dont
    each else even ever every everything fine first fix found give go going good got great happen hello help here hey
    hi id ill im ive just keep know last let lets like little look looks lot made make many maybe may might more morning
    most much must need never new next nice nothing now off ok okay once one only other out over own please quick quite
    ready really right run same say see seem seems show something soon sorry start still stop sure take tell thank thanks
    thing things think time today too try up use used using very wait want way well went while work working works worked
    wrong yeah yes yet after before because ahead down through doesnt didnt cant wont isnt youre
    err error failed fatal warning denied
    sim obrigado obrigada favor agora ainda bem bom boa dia isso isto esse essa este esta está mais muito pode podes fazer faz ver
    vamos tudo certo olá tenta tentar outra vez depois antes já também preciso quero funciona continua
    हाँ नहीं धन्यवाद ठीक अब फिर कृपया करो करें कर सकते आप मुझे मैं हम यहाँ अच्छा देखो बताओ काम
    כן תודה בבקשה עכשיו שוב טוב בסדר אני אתה אנחנו יכול צריך רוצה עוד רק כל יש אין תמשיך תנסה עובד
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

pub fn is_everyday_word(folded: &str) -> bool {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| folded_set(EVERYDAY_WORDS));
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
