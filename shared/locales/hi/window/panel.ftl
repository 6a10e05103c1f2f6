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
superseded-by = इसकी जगह अब यह है
predecessors = इनकी जगह लेता है
named-links = लिंक
link-dangles = नहीं मिला
trigger-is-command = कमांड
trigger-is-path = पाथ
trigger-is-phrase = वाक्यांश
asks-first = हर बार ट्रिगर होने पर आपसे पूछता है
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
