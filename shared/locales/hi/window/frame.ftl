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
