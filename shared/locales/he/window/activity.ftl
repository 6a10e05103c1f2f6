activity-title = פעילות הסוכנים
activity-subtitle = כמה Memória עולה לסוכנים שלך, ומה הם מקבלים בתמורה.
activity-today = קריאות היום
activity-total = קריאות בסך הכול
activity-rate = קריאות בדקה
activity-memories = זיכרונות שנשלפו
occasion-start = בתחילת השיחה
occasion-prompt = בעקבות הבקשה שלך
occasion-action = לפני פקודה או עריכה
occasion-subagent = עבור סוכן משנה
occasion-after = אחרי פקודה, עריכה או קריאה
occasion-failure = אחרי פקודה שנכשלה
activity-deleted = { $id }, שנמחק מאז
activity-empty-title = עדיין לא נשלף דבר
activity-empty-body = כשסוכן יחפש בזיכרון, או ש־hook יציע לו פתק, זה יופיע כאן.
activity-recent = השליפות האחרונות
activity-recent-hint = מאה השליפות האחרונות, מכל הכלים וה־hooks, בזמן אמת.
activity-held = עצר
activity-pointer = הפניה

## What it cost and did

usage-title =
    { $count ->
        [one] היום
       *[other] { $n } הימים האחרונים
    }
usage-marked-since = עצירות והפניות לא נרשמו לפני { $date }.
usage-tokens = tokens שנוספו
usage-tokens-how = הערכה: token אחד לכל { $characters } תווים בתשובה. רשימת הכלים אינה נספרת.
usage-tokens-leaders = הפתקים השימושיים ביותר
usage-hooks = הוקים
usage-tools = כלים
usage-held = פקודות שנעצרו
usage-held-how = פקודות ועריכות שכלל עצר, או ביקש עליהן את אישורך.
usage-held-leaders = הכללים שעצרו אותן
usage-holds = נעצרו
usage-opened = הפניות שנפתחו
usage-opened-how = פתקים שהוק רק הזכיר, והסוכן קרא עם get_memory בתוך שעה.
usage-opened-leaders = נפתחו הכי הרבה
usage-offered = הפניות שהוצעו
usage-read = נפתחו
usage-unread = לא נפתחו
usage-none = אין בימים האלה
usage-by-day = המספרים, יום אחר יום

## Try a prompt

try-title = ניסוי של בקשה
try-about = כאן רואים מה ההוק היה מציע בשיחה חדשה, ולמה. דבר אינו מורץ ואינו נרשם.
try-occasion = מה לנסות
try-prompt = בקשה
try-prompt-hint = בקשה, כפי שהיית מקליד אותה
try-command = פקודה
try-command-hint = פקודה שעומדת לרוץ
try-path = קובץ
try-path-hint = הנתיב של קובץ שעומד להיערך
try-adding-hint = הטקסט שהעריכה מוסיפה, אם הוא חשוב
try-error = שגיאה
try-error-hint = הפלט של פקודה שנכשלה
try-project = היכן לנסות
try-no-project = מחוץ לכל פרויקט
try-no-folder = לא נמצאה במחשב הזה תיקייה של { $project }, ולכן אי אפשר לנסות כאן את ההוקים שלו.
try-text =
    { $count ->
        [one] מה שהמודל קורא: בערך { $n } token
       *[other] מה שהמודל קורא: בערך { $n } tokens
    }
try-close = היו קרובים
try-score = ציון

## Clients

clients-title = הסוכנים שלך
clients-connected = מחובר
clients-broken = לא מחובר
clients-no-call = עדיין לא נרשמה קריאה
clients-called-today = קריאה אחרונה היום, { $time }
clients-called = קריאה אחרונה: { $date }, { $time }
clients-unnamed = לקוח ללא שם
clients-other-home = { $client } מוגדר לפתקים אחרים, בתיקייה { $path }.
connect-title = אין סוכן מחובר
connect-body = כדי לתת לסוכנים שלך את הזיכרון הזה, מריצים פעם אחת במסוף:
