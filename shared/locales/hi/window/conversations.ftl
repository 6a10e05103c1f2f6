view-conversations = बातचीत
conversations-count =
    { $count ->
        [one] { $n } बातचीत
       *[other] { $n } बातचीत
    }
conversations-best =
    { $count ->
        [one] { $n } सबसे अच्छा नतीजा
       *[other] { $n } सबसे अच्छे नतीजे
    }
conversations-find = कही या चलाई गई बातों में खोजें
conversations-project = किस प्रोजेक्ट की बातचीत
conversations-none-here = इस प्रोजेक्ट में कोई बातचीत नहीं है। कोई और, या सभी प्रोजेक्ट चुनें।
conversations-none-title = अभी कोई बातचीत नहीं
conversations-none-body = Memória वे ट्रांसक्रिप्ट पढ़ता है जो Claude Code, Codex और Gemini CLI इस कंप्यूटर पर रखते हैं, पर कोई नहीं मिली। इनमें से किसी से बात करें, बातचीत यहाँ दिखेगी।
conversations-off-title = बातचीत बंद है
conversations-off-body = Memória आपकी ट्रांसक्रिप्ट नहीं पढ़ रहा। इसे चालू करने पर आप सबमें खोज सकेंगे, और मॉडल अपने ही प्रोजेक्ट और क्लाइंट की बातचीत में।
conversations-turn-on = चालू करें
conversations-reading-title = आपकी बातचीत पढ़ी जा रही है
conversations-reading-body = पढ़े जाने के साथ वे यहाँ दिखेंगी, सबसे नई पहले।
conversations-choose-title = आपके नोट के पीछे का रिकॉर्ड
conversations-choose-body = पढ़ने या आगे बढ़ाने के लिए कोई बातचीत चुनें। किसी अंश को नोट बनाने के लिए उसे चुनें।
conversations-missing-title = यह बातचीत अब नहीं है
conversations-missing-body = इसके क्लाइंट ने ट्रांसक्रिप्ट मिटा दी, इसे भुला दिया गया, या यह किसी और कंप्यूटर पर हुई थी।
conversations-transcript = ट्रांसक्रिप्ट
conversations-you = आप
conversations-notes = यहाँ सहेजे गए नोट
conversations-resume = आगे बढ़ाएँ
conversations-copy-resume = इसे आगे बढ़ाने वाली कमांड कॉपी करें
conversations-no-folder = इसे प्रोजेक्ट के फ़ोल्डर में चलाएँ। बातचीत का अपना फ़ोल्डर अब नहीं है, या उसका नाम पेस्ट करना सुरक्षित नहीं है।
conversations-commands =
    { $count ->
        [one] { $n } कमांड
       *[other] { $n } कमांड
    }
conversations-edits =
    { $count ->
        [one] { $n } फ़ाइल बदली
       *[other] { $n } फ़ाइलें बदलीं
    }
conversations-errors =
    { $count ->
        [one] { $n } त्रुटि
       *[other] { $n } त्रुटियाँ
    }
conversations-command = कमांड
conversations-edit = बदली गई
conversations-error = त्रुटि
conversations-note-turn = इसका नोट बनाएँ
conversations-note-selection = चुने हुए अंश का नोट बनाएँ
conversations-source = स्रोत: { $id }
conversations-forget = यह बातचीत भुला दें
conversations-forget-question = इस बातचीत को Memória से हमेशा के लिए छिपा दें? ट्रांसक्रिप्ट इसके क्लाइंट के पास रहेगी, और इसमें सहेजे नोट बने रहेंगे।
conversations-forget-confirm = भुला दें
conversations-keep = रहने दें
conversations-forget-done = बातचीत भुला दी गई
