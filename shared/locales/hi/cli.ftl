cli-error = त्रुटि:
cli-indexing = इंडेक्स बन रहा है
cli-duplicate = यह नोट पहले से सहेजा हुआ है।
cli-redacted = { $count ->
    [one] { $count } गोपनीय जानकारी छिपाई गई।
   *[other] { $count } गोपनीय जानकारियाँ छिपाई गईं।
}
cli-other-project = यह { $project } में है; मौजूदा प्रोजेक्ट { $current } है।
cli-similar = मिलता-जुलता: { $title } ({ $id })
cli-stdin-not-text = stdin का पाठ UTF-8 नहीं है, इसलिए कुछ सहेजा नहीं गया। पहले उसे बदलें।
cli-editor-failed = एडिटर { $editor } नहीं चला ({ $cause })। VISUAL या EDITOR सेट करें।
cli-forgotten = मिटा दिया। वापस लाने के लिए: memoria restore { $id }
cli-purged = { $id } और उसका इतिहास मिटा दिया गया।
cli-restored = { $id } वापस लाया गया।
cli-no-match = कुछ नहीं मिला। दूसरे शब्द या कम फ़िल्टर आज़माएँ।
cli-partial = इंडेक्स पूरा नहीं है, इसलिए कुछ स्मृतियाँ छूट सकती हैं।
cli-nothing-related = अभी इससे कुछ जुड़ा नहीं है।
cli-reindexed = { $count ->
    [one] { $count } स्मृति इंडेक्स हुई।
   *[other] { $count } स्मृतियाँ इंडेक्स हुईं।
}
cli-problem = { $path }: { $problem }
cli-moved = { $count ->
    [one] { $count } नोट { $project } में ले जाया गया।
   *[other] { $count } नोट { $project } में ले जाए गए।
}
cli-private = मॉडल { $project } को केवल उसके भीतर से देखते हैं।
cli-unknown-language = "{ $value }" pt, en, hi या he में से नहीं है।
cli-no-such-project = { $project } में अभी कोई स्मृति नहीं है। क्या नाम सही लिखा है?

window-running = Memória चल रहा है। रोकने के लिए Ctrl+C दबाएँ।
window-sample = यह एक काल्पनिक नमूना है। बंद करने पर यह मिट जाता है और आपके अपने नोट नहीं छुए जाते।
window-no-browser = कोई ब्राउज़र नहीं खुल सका। ऊपर दिया पता खुद खोलें।
window-port-taken = पोर्ट { $port } इस्तेमाल नहीं हो सकता: { $reason }
