journal-bad-name = जर्नल की सेटिंग { $key } का मान "{ $value }" नहीं हो सकता। memoria.config.json या उसके MEMORIA_ वेरिएबल में जर्नल के फ़ोल्डर के भीतर का ऐसा नाम दें जो किसी और काम में न आता हो।
journal-bad-retention = जर्नल की सेटिंग { $key } का मान "{ $value }" नहीं हो सकता। दिनों की पूर्ण संख्या दें।
journal-in-private-folder = जर्नल का फ़ोल्डर एक निजी फ़ोल्डर भी है, इसलिए मॉडल उसका उपयोग नहीं कर सकते। MEMORIA_ROOT बदलें, या `memoria folders list` देखें।
journal-ambiguous-section = "{ $name }" कई खंडों से मेल खाता है, इसलिए कोई नहीं बदला गया: { $titles }। पूरा शीर्षक दें, या दो बार आए शीर्षक का नाम बदलें।
journal-unclosed = { $path } नहीं बदली गई, क्योंकि खुला छूटा कोड ब्लॉक या <!-- टिप्पणी दूसरे खंडों को निगल जाती। उसे नए पाठ में या फ़ाइल में बंद करें।
journal-reason-too-long = कारण में { $size } बाइट हैं और सीमा { $limit } है। इसे छोटा करें।
journal-path-too-long = पथ में { $size } बाइट हैं और सीमा { $limit } है।
journal-not-found = जर्नल में "{ $path }" नहीं है। उसकी फ़ाइलों की सूची देखें।
journal-not-its-own = "{ $path }" जर्नल का हिस्सा नहीं है: यह छिपा हुआ है, टकराव की प्रति है, या किसी दूसरे स्रोत का है। जर्नल के किसी फ़ोल्डर का पथ दें।
journal-protected = { $path } में जर्नल की सेटिंग या आंतरिक हिसाब है, और फ़ाइल टूल इसे नहीं छूते। इसे एडिटर में खोलें।
journal-private = { $path } में कुछ निजी है, जिसका उपयोग यहाँ से नहीं हो सकता।
journal-binary = { $path } टेक्स्ट फ़ाइल नहीं है।
journal-bad-file-name = "{ $path }" फ़ाइल का नाम नहीं हो सकता। गोपनीय मान, अंत का बिंदु और < > : " | ? * हटाएँ।
journal-not-a-project = { $path } जर्नल का ही हिस्सा है। { $projects }/ की कोई फ़ाइल या फ़ोल्डर बताएँ।
journal-not-archivable = इस तरह केवल { $tools }/ या { $projects }/ की फ़ाइल संग्रहित की जा सकती है।
folders-not-a-folder = { $path } फ़ोल्डर नहीं है।
folders-indexed-already = { $path } पहले से नोट, जर्नल या ऑटो-मेमोरी के रूप में इंडेक्स में है।
folders-name-taken = यह नाम किसी दूसरे फ़ोल्डर का है। { $path } को --name से अलग नाम दें।
folders-unknown = "{ $path }" जोड़े गए फ़ोल्डरों में नहीं है। `memoria folders list` देखें।
folders-added = { $path } को प्रोजेक्ट { $name } के रूप में जोड़ा गया। मॉडल अब इसकी Markdown फ़ाइलें पढ़ सकते हैं, और जो वे पढ़ते हैं वह उनके प्रदाता तक जाता है; --private इसे रोकता है।
folders-added-private = { $path } को प्रोजेक्ट { $name } के रूप में जोड़ा गया, केवल विंडो और कमांड लाइन के लिए।
folders-found = मिली Markdown फ़ाइलें: { $count }।
folders-empty = इसमें कोई Markdown फ़ाइल नहीं मिली। .md या .markdown पर खत्म होने वाली फ़ाइलें पढ़ी जाती हैं, अगर वे छिपी न हों।
folders-removed = { $path } अब जोड़े गए फ़ोल्डरों में नहीं है। इसकी फ़ाइलें जस की तस हैं।
folders-none = कोई फ़ोल्डर नहीं जोड़ा गया है। `memoria folders add DIR` से जोड़ें।
folders-private = निजी
folders-missing = नहीं मिला
auto-memory-choose = Claude Code के पास इस प्रोजेक्ट की कोई मेमोरी नहीं है, पर इनकी है: { $projects }। memoria_procurar में projeto के रूप में इनमें से एक नाम दें, या CLAUDE_MEMORY_DIR सेट करें।
auto-memory-miss = { $miss } { $choice }
auto-memory-kind = "{ $value }" ऑटो-मेमोरी का प्रकार नहीं है। user, feedback, project या reference लिखें।
line-changed = दिखाए जाने के बाद वह पंक्ति बदल गई है। उसे फिर देखें।
starter-context =
    # मेरी मौजूदा स्थिति
    ## ⏰ समय-सीमाएँ
    _हर पंक्ति में एक, तारीख YYYY-MM-DD के रूप में।_
    ## 📋 चालू काम
    ## 🎯 प्रोजेक्ट
    ## 🏠 निजी
    ## ⚙️ तकनीकी
starter-state =
    # अभी की स्थिति
    ## मुख्य काम
    ## पूरा हुआ
    ## अगले कदम
    ## रुकावट
    ## खुले सवाल
