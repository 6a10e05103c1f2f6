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
concern-stale = कोड बदल गया है
concern-stale-why = ये नोट जिस फ़ाइल या पंक्ति पर टिके हैं, वह अब नहीं है।
concern-duplicate = लगभग एक जैसे नोट
concern-duplicate-why = मिलाने पर पुराना नोट नए में जुड़ता है और नया उसकी जगह लेता है।
concern-dangling = टूटे लिंक
concern-dangling-why = ये ऐसे नोट की ओर जाते हैं जो मौजूद नहीं है।
concern-unreadable = फ़ाइलें जो पूरी नहीं पढ़ी जा सकतीं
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
undone = पहले जैसा किया। { $what }
done-pin = पिन किया: { $what }
done-unpin = पिन हटाया: { $what }
done-retire = रिटायर किया: { $what }
done-unretire = वापस लाया गया: { $what }
done-confirm = पुष्टि की: { $what }
done-merge = मिलाया: { $what }
done-unlink = यहाँ से लिंक हटाया: { $what }
done-move = { $project } में भेजा: { $what }
done-keep = टकराव सुलझाया: { $what }
done-dismiss = अनदेखा किया: { $what }
names-and-more = { $names } और { $n } अन्य
review-failed =
    { $count ->
        [one] { $n } नहीं हो सका। कारण उसकी पंक्ति में है।
       *[other] { $n } नहीं हो सके। कारण उनकी पंक्तियों में है।
    }
concern-clash = सिंक टकराव
concern-clash-why = दो मशीनों ने एक ही पंक्तियाँ बदलीं। जो आप नहीं रखते, वह इतिहास में रहता है।
side-original = चालू संस्करण
side-copy = टकराव वाली प्रति
side-first = git का पहला पक्ष
side-second = git का दूसरा पक्ष
keep-side = इसे रखें
keep-both = दोनों रखें
sides-both = एक ही फ़ाइल, जिसमें दोनों संस्करणों की चिह्नित पंक्तियाँ होंगी।
sides-header = दोनों में हेडर के एक ही फ़ील्ड के मान अलग हैं, इसलिए एक ही रखा जा सकता है।
sides-same = दोनों में एक ही बात है।
concern-untrusted = टीम के नोट, जिन्हें आपके भरोसे का इंतज़ार है
concern-untrusted-why = एजेंट इन्हें खोज सकते हैं, पर इनके नियम अभी लागू नहीं हैं।
trust-read = 1. इन्हें पढ़ें
trust-run = 2. अपने टर्मिनल में इस फ़ोल्डर में जाकर यह कमांड चलाएँ
trust-copy = कमांड कॉपी करें
trust-covers = भरोसा बाद में pull किए गए नोटों पर भी लागू होता है।
merge-preview = मिलाएँ…
merge-result = मिलाने के बाद
merge-cancel = रहने दें
merge-gains = पुराने नोट से:
merge-outdated = चेतावनी बनी रहेगी, क्योंकि यह अब कोड में नहीं है:
deleted-notes = मिटाए गए नोट
deleted-notes-why = एजेंट इन्हें नहीं देखते। पूरी तरह हटाने तक ये सुरक्षित रहते हैं।
deleted-restore = बहाल करें
