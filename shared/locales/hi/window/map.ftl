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
