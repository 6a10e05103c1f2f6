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
