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
sheet-conflict = आपके संपादन के दौरान फ़ाइल बदल गई; वह नीचे दिख रही है। उसे अपने पाठ से बदलने के लिए फिर सहेजें।
