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
