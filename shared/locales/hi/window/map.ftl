filters = फ़िल्टर
clear-filters = फ़िल्टर हटाएँ
last-days =
    { $count ->
        [one] पिछला दिन
       *[other] पिछले { $n } दिन
    }
unmatched-title = कोई स्मृति मेल नहीं खाती
unmatched-body = इन सब फ़िल्टरों के साथ दिखाने को कुछ नहीं बचता।
map-description = प्रोजेक्ट, ticket, फ़ोल्डर और विषय के अनुसार स्मृतियों का नक्शा। तीर कुंजियों से इसे खिसकाएँ। सूची में यही तालिका के रूप में है।
zoom-in = ज़ूम इन
zoom-out = ज़ूम आउट
zoom-fit = सब कुछ दिखाएँ
focus-depth = फ़ोकस की गहराई
focus-leave = फ़ोकस मोड छोड़ें
timeline = समयरेखा
timeline-hint = अवधि चुनने के लिए खींचें
timeline-play = नक्शे को बढ़ते देखें
timeline-stop = रोकें
topic = विषय
topic-gone = यह विषय अब नक्शे पर नहीं है।
topic-by-folder = ये एक ही फ़ोल्डर में हैं।
topic-by-words = इनमें एक टैग या शब्द साझा है, या ये ऐसी स्मृतियों से जुड़ी हैं।
topic-by-type = ये एक ही प्रकार की हैं और किसी विषय में नहीं आतीं।
topic-by-order = ये एक ऐसी सूची में पास-पास हैं जो एक समूह के लिए बहुत लंबी थी।
topic-by-nothing = ये किसी फ़ोल्डर या विषय में नहीं आतीं।
group-rest = अन्य
group-user = आपके बारे में
group-feedback = अन्य फ़ीडबैक
group-project = प्रोजेक्ट के नोट
group-reference = संदर्भ
group-session = सत्र
group-log = लॉग
