trigger-command = "{ $value }" को comandos में नहीं रखा जा सकता। किसी प्रोग्राम के नाम से शुरू करें और वाइल्डकार्ड या प्लेसहोल्डर न रखें, जैसे: git push --force
trigger-path = "{ $value }" को caminhos में नहीं रखा जा सकता: यह हर फ़ाइल से मेल खाता है, या मान्य पैटर्न नहीं है। कोई फ़ोल्डर या फ़ाइल का प्रकार बताएँ, जैसे: migrations/*.sql
brief-empty = यहाँ ब्रीफ़िंग के लिए अभी कुछ नहीं है। कोई नोट पिन करें, या बिना ट्रिगर वाला नियम सहेजें।
supersedes-circle = { $id } यही नोट है, या इसकी जगह ले चुका है, इसलिए वह substitui में नहीं आ सकता। पुराने नोट पर लौटने के लिए नए नोट को हटाया हुआ चिह्नित करें और उसका substitui खाली करें।
notice-recalled = Memória ने याद दिलाया: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-held = Memória ने इसे रोका: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-asked = Memória आपकी पुष्टि चाहता है: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-briefed = Memória ने शुरुआती जानकारी दी। इसमें स्मृतियाँ: { $count }
notice-failed = Memória के हुक काम नहीं कर पा रहे, इसलिए कोई नियम जाँचा नहीं जा रहा: { $cause }
notice-slow = Memória का समय समाप्त हो गया, इसलिए नियम जाँचे नहीं गए। memoria selftest चलाकर देखें।
notice-fault = Memória: { $fault }
explain-says = हुक यह कहेगा:
explain-holds = हुक इसे रोकेगा और कहेगा:
explain-asks = हुक आपसे पूछेगा और कहेगा:
explain-silent = हुक कुछ नहीं कहेगा।
explain-offered = दी गई
explain-pointer = संकेत के रूप में दी गई
explain-weak = छोड़ी गई: मेल बहुत कम है। सबसे अच्छी स्मृति को { $threshold } अंक चाहिए
explain-no-space = छोड़ी गई: बेहतर मेल से उत्तर भर गया
explain-retired = छोड़ी गई: यह हटाई जा चुकी है
explain-superseded = छोड़ी गई: एक नया नोट इसकी जगह लेता है
explain-other-project = छोड़ी गई: यह { $project } प्रोजेक्ट की है
explain-other-source = छोड़ी गई: जर्नल और जोड़े गए फ़ोल्डर केवल खोज से मिलते हैं
explain-no-match = छोड़ी गई: शब्द मिलते-जुलते हैं, पर इसका कोई ट्रिगर या उद्धरण मेल नहीं खाता
trigger-pattern = "{ $value }" padroes में नहीं हो सकता: यह लगभग हर पाठ में होता है। तीन या अधिक अक्षरों का वाक्यांश दें, जैसे: console.log(
trigger-masked = "{ $value }" ट्रिगर नहीं हो सकता: यह गोपनीय मान जैसा दिखता है, और छिपाए जाने पर कभी मेल नहीं खाएगा। गोपनीय हिस्सा हटा दें।
annotation-field = { $id } केवल पढ़ने के लिए है, इसलिए { $field } बदला नहीं जा सकता। ये बदले जा सकते हैं: tipo, sinonimos, ficheiros, comandos, caminhos, padroes, fixada और retirada।

setup-found = { $count ->
    [0] Memória को अभी कोई याद नहीं मिली।
    [one] Memória को एक याद मिली।
   *[other] Memória को { $count } यादें मिलीं।
}
setup-adopt = किसी प्रोजेक्ट की यादों और निर्देशों को नियम बनाने के लिए, उसमें Memória का "adopt" प्रॉम्प्ट चलाएँ (Claude Code में: /mcp__memoria__adopt)।
