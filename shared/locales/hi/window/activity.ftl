activity-title = एजेंटों की गतिविधि
activity-subtitle = Memória आपके एजेंटों से क्या लेती है, और बदले में क्या देती है।
activity-today = आज की कॉल
activity-total = कुल कॉल
activity-rate = कॉल प्रति मिनट
activity-memories = स्मृतियाँ काम आईं
occasion-start = शुरुआत में
occasion-prompt = आपके प्रॉम्प्ट के लिए
occasion-action = कमांड या बदलाव से पहले
occasion-subagent = सब-एजेंट के लिए
occasion-after = कमांड, बदलाव या पढ़ने के बाद
occasion-failure = असफल कमांड के बाद
activity-deleted = { $id }, जो अब मिट चुकी है
activity-empty-title = अभी तक कुछ याद नहीं किया गया
activity-empty-body = जब कोई एजेंट अपनी स्मृति में खोजेगा या कोई hook उसे नोट सुझाएगा, तो वह यहाँ दिखेगा।
activity-recent = हाल में याद किया गया
activity-recent-hint = हर टूल और hook से याद की गई पिछली सौ स्मृतियाँ, उसी समय।
activity-held = रोका
activity-pointer = संकेत

## What it cost and did

usage-title =
    { $count ->
        [one] आज
       *[other] पिछले { $n } दिन
    }
usage-marked-since = { $date } से पहले रोक और संकेत दर्ज नहीं होते थे।
usage-tokens = जोड़े गए token
usage-tokens-how = अनुमान: उत्तर के हर { $characters } अक्षरों पर एक token। टूल की सूची नहीं गिनी जाती।
usage-tokens-leaders = सबसे ज़्यादा काम आए नोट
usage-hooks = हुक
usage-tools = टूल
usage-held = रोकी गई कमांड
usage-held-how = वे कमांड और बदलाव जिन्हें किसी नियम ने रोका, या जिनकी आपसे पुष्टि माँगी।
usage-held-leaders = रोकने वाले नियम
usage-holds = रोकी गईं
usage-opened = खोले गए संकेत
usage-opened-how = वे नोट जिनका हुक ने केवल नाम बताया, और एजेंट ने घंटे भर में get_memory से पढ़ा।
usage-opened-leaders = सबसे ज़्यादा खोले गए
usage-offered = दिए गए संकेत
usage-read = खोले गए
usage-unread = नहीं खोले
usage-none = इन दिनों में कोई नहीं
usage-by-day = हर दिन के आँकड़े

## Try a prompt

try-title = प्रॉम्प्ट आज़माएँ
try-about = देखें कि नई बातचीत में हुक क्या देगा, और क्यों। कुछ भी चलाया या दर्ज नहीं किया जाता।
try-occasion = क्या आज़माना है
try-prompt = प्रॉम्प्ट
try-prompt-hint = कोई प्रॉम्प्ट, जैसे आप लिखते हैं
try-command = कमांड
try-command-hint = कोई कमांड जो चलने वाली है
try-path = फ़ाइल
try-path-hint = उस फ़ाइल का पथ जो बदली जाने वाली है
try-adding-hint = बदलाव से जुड़ने वाला टेक्स्ट, अगर ज़रूरी हो
try-error = त्रुटि
try-error-hint = असफल कमांड का आउटपुट
try-project = कहाँ आज़माना है
try-no-project = किसी प्रोजेक्ट के बाहर
try-no-folder = इस कंप्यूटर पर { $project } का कोई फ़ोल्डर नहीं मिला, इसलिए उसके हुक यहाँ नहीं आज़माए जा सकते।
try-text =
    { $count ->
        [one] मॉडल जो पढ़ता है: लगभग { $n } token
       *[other] मॉडल जो पढ़ता है: लगभग { $n } token
    }
try-close = जो करीब रहे
try-score = अंक

## Clients

clients-title = आपके एजेंट
clients-connected = जुड़ा है
clients-broken = नहीं जुड़ा
clients-no-call = अभी कोई कॉल दर्ज नहीं
clients-called-today = पिछली कॉल आज, { $time }
clients-called = पिछली कॉल { $date }, { $time }
clients-unnamed = बिना नाम का क्लाइंट
clients-other-home = { $client } दूसरे नोटों के लिए सेट है, जो { $path } में हैं।
connect-title = कोई एजेंट नहीं जुड़ा है
connect-body = अपने एजेंटों को यह स्मृति देने के लिए टर्मिनल में एक बार चलाएँ:
