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
superseded-by = הוחלף על ידי
predecessors = מחליף את
named-links = קישורים
link-dangles = לא נמצא
trigger-is-command = פקודה
trigger-is-path = נתיב
trigger-is-phrase = ביטוי
asks-first = שואל אותך בכל הפעלה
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
