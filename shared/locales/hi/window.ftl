## The frame

own-name = हिन्दी
language = भाषा
menu = मेन्यू
details = विवरण
view-map = नक्शा
view-list = सूची
view-today = आज
view-review = समीक्षा
view-activity = गतिविधि
theme-system = थीम: सिस्टम के अनुसार
theme-light = थीम: हल्की
theme-dark = थीम: गहरी
sample = नमूना
sample-hint = काल्पनिक नोट, जो बंद करने पर मिट जाते हैं। आपके अपने नोट नहीं छुए जाते।

## Words that many views use

all = सभी
all-projects = सभी प्रोजेक्ट
back = वापस
clear = हटाएँ
close = बंद करें
copy = कॉपी करें
copied = कॉपी हो गया
discard = बदलाव छोड़ें
dismiss = अनदेखा करें
edit = संपादित करें
open = खोलें
save = सहेजें
show-more = और दिखाएँ
undo = पहले जैसा करें
title = शीर्षक
text = पाठ
type = प्रकार
project = प्रोजेक्ट
epic = एपिक
task = कार्य
period = अवधि
source = स्रोत
date = तारीख
cost = लागत
recalls = उपयोग
tags = टैग
files = फ़ाइलें
url = लिंक
memories =
    { $count ->
        [one] { $n } स्मृति
       *[other] { $n } स्मृतियाँ
    }
nothing-found = “{ $text }” के लिए कुछ नहीं मिला

## States

lost-title = Memória जवाब नहीं दे रहा
lost-body = इस पेज को चलाने वाला प्रोग्राम रुक गया है। आपके नोट डिस्क पर सुरक्षित हैं। दोबारा खोलने के लिए “memoria” चलाएँ।
lost-banner = Memória ने जवाब देना बंद कर दिया है। आपके नोट सुरक्षित हैं; दोबारा खोलने के लिए “memoria” चलाएँ।
failed-title = Memória आपके नोट नहीं पढ़ पा रहा
failed-body = इसके ठीक होते ही यह पेज अपने आप चल पड़ेगा:
refused-title = इस पेज को अपनी कुंजी चाहिए
refused-body = Memória ने शुरू होते समय जो पता दिखाया था, उसे पूरा खोलें। हर बार शुरू होने पर नई कुंजी बनती है।
indexing-title = आपके नोट पढ़े जा रहे हैं
indexing-body = इंडेक्स बन रहा है। स्मृतियाँ पढ़े जाने के साथ यहाँ दिखेंगी।
indexing-banner = इंडेक्स अभी बन रहा है, इसलिए कुछ स्मृतियाँ नहीं दिख रहीं।
welcome-title = आपके एजेंटों की स्मृति, आपकी नज़र के सामने
welcome-body = आपके कोडिंग एजेंट जो सीखते हैं उसे इसी कंप्यूटर पर Markdown फ़ाइलों में सहेजते हैं और ज़रूरत पड़ने पर याद करते हैं। यहाँ आप देख और सुधार सकते हैं कि वे क्या जानते हैं।
welcome-connect = टर्मिनल से अपने एजेंटों को एक बार जोड़ें
welcome-ask = हमेशा की तरह काम करें, या अपने एजेंट से कहें
welcome-example = याद रखो कि हम शुक्रवार को कभी डिप्लॉय नहीं करते।
welcome-demo = पहले एक नमूना देखने के लिए
welcome-write = पहला नोट खुद लिखें
welcome-home = नोट यहाँ रखे जाते हैं: { $home }

## Filters, the map and the timeline

filters = फ़िल्टर
clear-filters = फ़िल्टर हटाएँ
last-days =
    { $count ->
        [one] पिछला दिन
       *[other] पिछले { $n } दिन
    }
unmatched-title = कोई स्मृति मेल नहीं खाती
unmatched-body = इन सब फ़िल्टरों के साथ दिखाने को कुछ नहीं बचता।
map-description = प्रोजेक्ट, एपिक और कार्य के अनुसार स्मृतियों का नक्शा। तीर कुंजियों से इसे खिसकाएँ। सूची में यही तालिका के रूप में है।
zoom-in = ज़ूम इन
zoom-out = ज़ूम आउट
zoom-fit = सब कुछ दिखाएँ
focus-depth = फ़ोकस की गहराई
focus-leave = फ़ोकस मोड छोड़ें
timeline = समयरेखा
timeline-hint = अवधि चुनने के लिए खींचें
timeline-play = नक्शे को बढ़ते देखें
timeline-stop = रोकें

## Search and keys

search = खोजें
search-placeholder = स्मृतियाँ, प्रोजेक्ट और ticket खोजें
search-memories = स्मृतियाँ
search-newest = सबसे नई
search-projects = प्रोजेक्ट
search-tickets = कार्य और एपिक
search-move = चुनें
keys-title = कीबोर्ड शॉर्टकट
keys-edit = खुला नोट संपादित करें
keys-focus = इस नोट पर फ़ोकस करें
keys-views = दृश्य
keys-zoom = ज़ूम इन, ज़ूम आउट, सब कुछ दिखाएँ
keys-save = नोट सहेजें

## The panel

pin = ब्रीफ़िंग में पिन करें
unpin = पिन हटाएँ
retire = रिटायर करें
unretire = वापस लाएँ
delete = मिटाएँ
share = टीम के साथ साझा करें
shared = रिपॉज़िटरी में पहुँच गया। टीम तक पहुँचाने के लिए इसे commit करें। वहाँ memoria team trust चलाने के बाद हुक इसका उपयोग करते हैं।
deleted = “{ $title }” मिटा दिया गया
restored = बहाल हो गया
copy-to-note = नोट में कॉपी करें
copy-path = पाथ कॉपी करें
read-only = केवल पढ़ने के लिए
annotate = विवरण जोड़ें
annotated = Memória में विवरण जोड़ा गया है; मूल फ़ाइल नहीं बदली।
annotation-project = यह विवरण { $project } प्रोजेक्ट में लागू होता है।
annotation-everywhere = यह विवरण हर प्रोजेक्ट में लागू होता है।
related = संबंधित
triggers = ट्रिगर
properties = गुण
recalled-times =
    { $count ->
        [0] कभी याद नहीं किया गया
        [one] एक बार याद किया गया
       *[other] { $n } बार याद किया गया
    }
stale-changed = इस नोट में उद्धृत कोड अब इसकी फ़ाइलों में नहीं है।
stale-gone = यह नोट जिस फ़ाइल के बारे में है, वह अब मौजूद नहीं है।
missing-title = यह स्मृति अब नहीं है
missing-body = इसकी फ़ाइल हटा दी गई या कहीं और चली गई।
history = इतिहास
history-restore = इससे पहले का संस्करण बहाल करें
history-empty-title = कोई पुराना संस्करण नहीं
history-empty-body = Memória से किया गया हर बदलाव पिछला संस्करण सहेज कर रखता है।
hub-only = केवल यही दिखाएँ
hub-list = पूरी सूची

## The editor

new-note = नया नोट
edit-note = नोट संपादित करें
annotate-title = केवल पढ़ने वाली स्मृति में विवरण जोड़ें
annotate-body = मूल फ़ाइल नहीं बदलती। आप यहाँ जो तय करते हैं, वह Memória के फ़ोल्डर में एक अलग फ़ाइल में रहता है।
annotate-original = मूल पाठ
annotate-rule-hint = इसे ट्रिगर वाला नियम बनाने के लिए “करें” या “न करें” चुनें।
draft-resumed = बिना सहेजा ड्राफ़्ट
drafts = बिना सहेजे ड्राफ़्ट
draft-unkept = विंडो बंद करने पर यह ड्राफ़्ट खो जाएगा। { $reason }
draft-stranded = आपके संपादन शुरू करने के बाद यह नोट हटा दिया गया या कहीं और चला गया।
save-as-new = नए नोट के रूप में सहेजें
text-placeholder = क्या हुआ और अगली बार क्या करना है। Markdown चलता है; नोट जोड़ने के लिए [[ लिखें।
list-placeholder = कॉमा से अलग करें
epic-inherited = { $epic }, कार्य से
files-placeholder = हर पंक्ति में एक
more-fields = और फ़ील्ड
synonyms = खोज के अन्य शब्द
cost-usd = लागत (USD)
commands = कमांड, हर पंक्ति में एक
commands-placeholder = git push --force
paths = पाथ, हर पंक्ति में एक
paths-placeholder = migrations/**
patterns = वाक्यांश, हर पंक्ति में एक
patterns-placeholder = DROP TABLE
confirm = हर बार ट्रिगर होने पर मुझसे पूछें
trial = कोई कमांड, पाथ या वाक्यांश आज़माएँ
trial-file = इस फ़ाइल में जोड़ने पर
trial-fires = { $trigger } पर ट्रिगर होगा
trial-silent = ट्रिगर नहीं होगा
suggestions = सुझाव
preview = पूर्वावलोकन
preview-empty = लिखते समय नोट यहाँ दिखेगा।
similar = मिलते-जुलते नोट
saved = सहेज लिया गया
saved-already = यह नोट पहले से मौजूद था
saved-nothing = कुछ नहीं बदला
saved-redacted =
    { $count ->
        [one] सहेज लिया गया; एक गोपनीय मान छिपाया गया
       *[other] सहेज लिया गया; { $n } गोपनीय मान छिपाए गए
    }
conflict = आपके संपादन के दौरान फ़ाइल बदल गई, इसलिए कुछ सहेजा नहीं गया। अब सहेजने पर हर फ़ील्ड का चिह्नित पक्ष रहेगा; दूसरा इतिहास में रहेगा।
conflict-theirs = अभी डिस्क पर
conflict-mine = आपका संस्करण
conflict-give-way = मेरा संस्करण छोड़ें
conflict-resume = संपादन जारी रखें
conflict-overwrite = मेरा संस्करण सहेजें

## Activity

activity-title = एजेंटों की गतिविधि
activity-subtitle = हर टूल और hook से याद की गई पिछली सौ स्मृतियाँ, उसी समय।
activity-today = आज की कॉल
activity-total = कुल कॉल
activity-rate = कॉल प्रति मिनट
activity-memories = स्मृतियाँ काम आईं
occasion-start = शुरुआत में
occasion-prompt = आपके प्रॉम्प्ट के लिए
occasion-action = कमांड या बदलाव से पहले
occasion-subagent = सब-एजेंट के लिए
occasion-after = कमांड, बदलाव या पढ़ने के बाद
occasion-failure = असफल कमांड के बाद
activity-deleted = { $id }, जो अब मिट चुकी है
activity-empty-title = अभी तक कुछ याद नहीं किया गया
activity-empty-body = जब कोई एजेंट अपनी स्मृति में खोजेगा या कोई hook उसे नोट सुझाएगा, तो वह यहाँ दिखेगा।

## Today

deadlines = समय-सीमाएँ
deadlines-none = कोई नहीं। संदर्भ की किसी पंक्ति में 2030-05-31 जैसी तारीख लिखने से बन जाती है।
open-items = बाकी काम
open-items-none = कोई काम बाकी नहीं है।
ticked = पूरा हुआ: { $text }
not-open = यह काम अब बाकी नहीं है।
summaries = हाल के सत्र
summaries-none = आपकी बातचीत के एजेंटों के बनाए सारांश यहाँ दिखेंगे।
sheet-context = संदर्भ
sheet-context-none = आपकी स्थिति, प्रोजेक्ट और समय-सीमाएँ, ताकि आपके एजेंट पढ़ सकें।
sheet-state = स्थिति
sheet-state-none = आप किस पर काम कर रहे हैं और आगे क्या है।
sheet-conflict = आपके संपादन के दौरान फ़ाइल बदल गई; वह नीचे दिख रही है। उसे अपने पाठ से बदलने के लिए फिर सहेजें।

## Review

review-subtitle = जिन बातों पर आपका ध्यान चाहिए, ताकि आपके एजेंटों की स्मृति सही बनी रहे।
review-empty-title = सब ठीक है
review-empty-body = किसी चीज़ पर ध्यान देने की ज़रूरत नहीं।
review-loading-title = जाँच चल रही है
review-loading-body = नोटों को उनके कोड, लिंक और एक-दूसरे से मिलाया जा रहा है।
review-choose-all = सभी चुनें
review-chosen =
    { $count ->
        [one] { $n } चुना गया
       *[other] { $n } चुने गए
    }
review-done =
    { $count ->
        [one] हो गया
       *[other] { $n } हो गए
    }
concern-stale = कोड बदल गया है
concern-stale-why = ये नोट जिस फ़ाइल या पंक्ति पर टिके हैं, वह अब नहीं है।
concern-duplicate = लगभग एक जैसे नोट
concern-duplicate-why = मिलाने पर पुराना नोट नए में जुड़ता है और नया उसकी जगह लेता है।
concern-dangling = टूटे लिंक
concern-dangling-why = ये ऐसे नोट की ओर जाते हैं जो मौजूद नहीं है।
concern-unreadable = न पढ़ी जा सकने वाली फ़ाइलें और सिंक टकराव
concern-unreadable-why = एजेंट इन्हें अधूरा देखते हैं या बिल्कुल नहीं।
concern-inbox = इनबॉक्स
concern-inbox-why = बिना प्रोजेक्ट के सहेजे गए, इसलिए hook इन्हें कभी नहीं सुझाते।
concern-unused = पुराने और कभी याद न किए गए
concern-unused-why = तीन महीने से पुराने, और गतिविधि लॉग में इनका कोई उपयोग दर्ज नहीं।
concern-unanswered = खोजें जिनमें कुछ नहीं मिला
concern-unanswered-why = कोई एजेंट जानना चाहता था, पर किसी नोट में जवाब नहीं था।
fix-confirm = अब भी सही है
fix-merge = मिलाएँ
fix-destination = प्रोजेक्ट चुनें
fix-move = ले जाएँ
fix-unlink = लिंक हटाएँ
fix-write = नोट लिखें

## The command line

window-running = Memória चल रहा है। रोकने के लिए Ctrl+C दबाएँ।
window-sample = यह एक काल्पनिक नमूना है। बंद करने पर यह मिट जाता है और आपके अपने नोट नहीं छुए जाते।
window-no-browser = कोई ब्राउज़र नहीं खुल सका। ऊपर दिया पता खुद खोलें।
window-port-taken = पोर्ट { $port } इस्तेमाल नहीं हो सकता: { $reason }
