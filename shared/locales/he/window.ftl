## The frame

own-name = עברית
language = שפה
menu = תפריט
details = פרטים
view-map = מפה
view-list = רשימה
view-today = היום
view-review = סקירה
view-activity = פעילות
theme-system = ערכת צבעים: לפי המערכת
theme-light = ערכת צבעים: בהירה
theme-dark = ערכת צבעים: כהה
sample = דוגמה
sample-hint = מאגר בדוי שנמחק ביציאה. הפתקים שלך נשארים כמות שהם.

## Words that many views use

all = הכול
all-projects = כל הפרויקטים
back = חזרה
clear = ניקוי
close = סגירה
copy = העתקה
copied = הועתק
discard = ביטול השינויים
dismiss = התעלמות
edit = עריכה
open = פתיחה
save = שמירה
show-more = הצגת עוד
undo = ביטול
title = כותרת
text = טקסט
type = סוג
project = פרויקט
epic = אפיק
task = משימה
period = תקופה
source = מקור
date = תאריך
cost = עלות
recalls = שליפות
tags = תגיות
files = קבצים
url = קישור
memories =
    { $count ->
        [one] זיכרון אחד
       *[other] { $n } זיכרונות
    }
nothing-found = לא נמצא דבר עבור ״{ $text }״

## States

lost-title = Memória לא מגיבה
lost-body = התוכנית שמאחורי הדף הזה נעצרה. הפתקים שלך שמורים בדיסק. כדי לפתוח אותה שוב יש להריץ memoria.
lost-banner = Memória הפסיקה להגיב. הפתקים שלך שמורים; כדי לפתוח אותה שוב יש להריץ memoria.
failed-title = Memória לא מצליחה לקרוא את הפתקים שלך
failed-body = הדף הזה ימשיך מעצמו ברגע שזה יתוקן:
refused-title = לדף הזה דרוש מפתח
refused-body = יש לפתוח את הכתובת המלאה ש־Memória הדפיסה כשהופעלה. כל הפעלה יוצרת מפתח חדש.
indexing-title = קריאת הפתקים שלך
indexing-body = האינדקס נבנה כעת. הזיכרונות יופיעו כאן עם קריאתם.
indexing-banner = האינדקס עדיין נבנה, ולכן חלק מהזיכרונות חסרים.
welcome-title = הזיכרון של הסוכנים שלך, מול העיניים
welcome-body = סוכני הקוד שלך שומרים את מה שהם לומדים בקובצי Markdown במחשב הזה, ושולפים אותם כשצריך. כאן אפשר לראות מה הם יודעים, ולתקן.
welcome-connect = מחברים את הסוכנים, פעם אחת, מהמסוף
welcome-ask = עובדים כרגיל, או אומרים לסוכן
welcome-example = תזכור שאנחנו אף פעם לא מעלים גרסה ביום שישי.
welcome-demo = כדי לסייר קודם בדוגמה
welcome-write = כתיבת הפתק הראשון
welcome-home = הפתקים נשמרים בתיקייה { $home }

## Filters, the map and the timeline

filters = מסננים
clear-filters = ניקוי המסננים
last-days =
    { $count ->
        [one] היום האחרון
       *[other] { $n } הימים האחרונים
    }
unmatched-title = אין זיכרון מתאים
unmatched-body = עם כל המסננים האלה לא נשאר מה להציג.
map-description = מפת הזיכרונות, לפי פרויקט, אפיק ומשימה. מקשי החצים מזיזים אותה. הרשימה מציגה את אותו המידע בטבלה.
zoom-in = התקרבות
zoom-out = התרחקות
zoom-fit = הצגת הכול
focus-depth = עומק המיקוד
focus-leave = יציאה ממצב מיקוד
timeline = ציר זמן
timeline-hint = גררו כדי לבחור תקופה
timeline-play = צפייה במפה גדלה
timeline-stop = עצירה

## Search and keys

search = חיפוש
search-placeholder = חיפוש זיכרונות, פרויקטים ו־tickets
search-memories = זיכרונות
search-newest = החדשים ביותר
search-projects = פרויקטים
search-tickets = משימות ואפיקים
search-move = מעבר
keys-title = קיצורי מקלדת
keys-edit = עריכת הפתק הפתוח
keys-focus = מיקוד בפתק הזה
keys-views = תצוגות
keys-zoom = התקרבות, התרחקות, הצגת הכול
keys-save = שמירת הפתק

## The panel

pin = נעיצה בתדריך
unpin = ביטול הנעיצה
retire = הוצאה משימוש
unretire = החזרה לשימוש
delete = מחיקה
share = שיתוף עם הצוות
shared = הועבר למאגר. כדי להעביר אותו הלאה יש לבצע commit. ה־hooks ישתמשו בו לאחר הרצת memoria team trust שם.
deleted = ״{ $title }״ נמחק
restored = שוחזר
copy-to-note = העתקה לפתק
copy-path = העתקת הנתיב
read-only = לקריאה בלבד
annotate = הוספת פרטים
annotated = נוספו פרטים ב־Memória; הקובץ המקורי לא השתנה.
annotation-project = הפרטים חלים בפרויקט { $project }.
annotation-everywhere = הפרטים חלים בכל הפרויקטים.
related = קשורים
triggers = טריגרים
properties = מאפיינים
recalled-times =
    { $count ->
        [0] מעולם לא נשלף
        [one] נשלף פעם אחת
       *[other] נשלף { $n } פעמים
    }
stale-changed = הקוד שהפתק הזה מצטט כבר לא נמצא בקבצים שלו.
stale-gone = קובץ שהפתק הזה עוסק בו כבר לא קיים.
missing-title = הזיכרון הזה איננו
missing-body = הקובץ שלו הועבר או נמחק.
history = גרסאות
history-restore = שחזור הגרסה הקודמת
history-empty-title = אין גרסאות קודמות
history-empty-body = כל עריכה דרך Memória שומרת את הגרסה שהיא מחליפה.
hub-only = הצגה של זה בלבד
hub-list = לרשימה המלאה

## The editor

new-note = פתק חדש
edit-note = עריכת פתק
annotate-title = הוספת פרטים לזיכרון שהוא לקריאה בלבד
annotate-body = הקובץ המקורי לא משתנה. מה שמוגדר כאן נשמר בקובץ נפרד, בתיקייה של Memória.
annotate-original = המקור
annotate-rule-hint = בחירה ב„לעשות” או ב„לא לעשות” תהפוך אותו לכלל, עם טריגרים.
draft-resumed = טיוטה שלא נשמרה
drafts = טיוטות שלא נשמרו
draft-unkept = הטיוטה הזו תאבד אם החלון ייסגר. { $reason }
draft-stranded = הפתק הזה הועבר או נמחק מאז תחילת העריכה.
save-as-new = שמירה כפתק חדש
text-placeholder = מה קרה, ומה לעשות בפעם הבאה. אפשר לכתוב ב־Markdown; שני סוגריים מרובעים מקשרים לפתק.
list-placeholder = בהפרדת פסיקים
epic-inherited = { $epic }, לפי המשימה
files-placeholder = אחד בכל שורה
more-fields = שדות נוספים
synonyms = מילות חיפוש נוספות
cost-usd = עלות בדולרים
commands = פקודות, אחת בשורה
commands-placeholder = git push --force
paths = נתיבים, אחד בשורה
paths-placeholder = migrations/**
patterns = ביטויים, אחד בשורה
patterns-placeholder = DROP TABLE
confirm = לשאול אותי בכל הפעלה
trial = ניסיון עם פקודה, נתיב או ביטוי
trial-file = שנוסף לקובץ
trial-fires = יופעל, בגלל { $trigger }
trial-silent = לא יופעל
suggestions = הצעות
preview = תצוגה מקדימה
preview-empty = הפתק יופיע כאן בזמן הכתיבה.
similar = פתקים דומים
saved = נשמר
saved-already = הפתק הזה כבר קיים
saved-nothing = דבר לא השתנה
saved-redacted =
    { $count ->
        [one] נשמר, וסוד אחד הוסתר
       *[other] נשמר, ו־{ $n } סודות הוסתרו
    }
conflict = הקובץ השתנה בזמן העריכה, ולכן דבר לא נשמר. שמירה עכשיו תשאיר את הצד המסומן בכל שדה; הצד האחר יישאר בגרסאות.
conflict-theirs = בדיסק כעת
conflict-mine = הגרסה שלך
conflict-give-way = ויתור על שלי
conflict-resume = המשך עריכה
conflict-overwrite = שמירת שלי

## Activity

activity-title = פעילות הסוכנים
activity-subtitle = מאה השליפות האחרונות, מכל הכלים וה־hooks, בזמן אמת.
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

## Today

deadlines = מועדי יעד
deadlines-none = אין. תאריך כמו 2030-05-31 בשורה של ההקשר יוצר מועד.
open-items = עניינים פתוחים
open-items-none = לא נשאר דבר פתוח.
ticked = בוצע: { $text }
not-open = העניין הזה כבר לא פתוח.
summaries = שיחות אחרונות
summaries-none = הסיכומים של הסוכנים לשיחות שלך יופיעו כאן.
sheet-context = הקשר
sheet-context-none = המצב, הפרויקטים והמועדים שלך, לקריאת הסוכנים.
sheet-state = מצב
sheet-state-none = על מה עובדים עכשיו, ומה הלאה.
sheet-conflict = הקובץ השתנה בזמן העריכה והוא מוצג למטה. שמירה נוספת תחליף אותו בטקסט שלך.

## Review

review-subtitle = מה שדורש יד אדם, כדי שהזיכרון של הסוכנים יישאר נכון.
review-empty-title = הכול בסדר
review-empty-body = שום דבר לא דורש את תשומת לבך.
review-loading-title = בבדיקה
review-loading-body = הפתקים נבדקים מול הקוד, הקישורים וזה מול זה.
review-choose-all = בחירת הכול
review-chosen =
    { $count ->
        [one] נבחר אחד
       *[other] נבחרו { $n }
    }
review-done =
    { $count ->
        [one] בוצע
       *[other] { $n } טופלו
    }
concern-stale = הקוד השתנה
concern-stale-why = קובץ או שורה שהפתקים האלה נשענים עליהם נעלמו.
concern-duplicate = כמעט כפולים
concern-duplicate-why = מיזוג מוסיף את הפתק הישן לחדש, והחדש מחליף אותו.
concern-dangling = קישורים שבורים
concern-dangling-why = הם מצביעים על פתק שאינו קיים.
concern-unreadable = קבצים לא קריאים והתנגשויות סנכרון
concern-unreadable-why = הסוכנים רואים אותם חלקית, או בכלל לא.
concern-inbox = תיבת הנכנסים
concern-inbox-why = נשמרו בלי פרויקט, ולכן ה־hooks לא מציעים אותם.
concern-unused = ישנים שמעולם לא נשלפו
concern-unused-why = בני יותר משלושה חודשים, ובלי אף שליפה ביומן הפעילות.
concern-unanswered = חיפושים שלא העלו דבר
concern-unanswered-why = סוכן רצה לדעת, ואף פתק לא ענה לו.
fix-confirm = עדיין נכון
fix-merge = מיזוג
fix-destination = בחירת פרויקט
fix-move = העברה
fix-unlink = הסרת הקישור
fix-write = כתיבת פתק

## The command line

window-running = Memória פועלת. לעצירה יש ללחוץ Ctrl+C.
window-sample = זו דוגמה בדויה. היא נמחקת ביציאה, והפתקים שלך נשארים כמות שהם.
window-no-browser = לא ניתן לפתוח דפדפן. יש לפתוח ידנית את הכתובת שלמעלה.
window-port-taken = לא ניתן להאזין בפורט { $port }: { $reason }
