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
