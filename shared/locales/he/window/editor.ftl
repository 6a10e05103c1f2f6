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
sheet-conflict = הקובץ השתנה בזמן העריכה והוא מוצג למטה. שמירה נוספת תחליף אותו בטקסט שלך.
