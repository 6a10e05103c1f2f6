cli-error = שגיאה:
cli-indexing = בונה אינדקס
cli-duplicate = הפתק הזה כבר נשמר.
cli-redacted = { $count ->
    [one] סוד אחד הוסתר.
   *[other] { $count } סודות הוסתרו.
}
cli-other-project = הוא נשמר ב־{ $project }; הפרויקט הנוכחי הוא { $current }.
cli-similar = דומה: { $title } ({ $id })
cli-stdin-not-text = הטקסט ב־stdin אינו UTF-8, ודבר לא נשמר. המירו אותו תחילה.
cli-editor-failed = העורך { $editor } נכשל ({ $cause }). הגדירו את VISUAL או EDITOR.
cli-forgotten = נמחק. לביטול: memoria restore { $id }
cli-purged = { $id } וההיסטוריה שלו נמחקו לצמיתות.
cli-restored = { $id } שוחזר.
cli-no-match = אין תוצאות. נסו מילים אחרות או פחות מסננים.
cli-partial = האינדקס אינו שלם, ולכן ייתכן שחסרים זיכרונות.
cli-nothing-related = עדיין אין דבר שקשור אליו.
cli-reindexed = { $count ->
    [one] זיכרון אחד נוסף לאינדקס.
   *[other] { $count } זיכרונות נוספו לאינדקס.
}
cli-problem = { $path }: { $problem }
cli-moved = { $count ->
    [one] פתק אחד הועבר אל { $project }.
   *[other] { $count } פתקים הועברו אל { $project }.
}
cli-private = מודלים רואים את { $project } רק מתוכו.
cli-unknown-language = "{ $value }" אינו אחד מ־pt, en, hi ו־he.
cli-no-such-project = ב־{ $project } עדיין אין זיכרונות. האם השם כתוב נכון?

window-running = Memória פועלת. לעצירה יש ללחוץ Ctrl+C.
window-sample = זו דוגמה בדויה. היא נמחקת ביציאה, והפתקים שלך נשארים כמות שהם.
window-no-browser = לא ניתן לפתוח דפדפן. יש לפתוח ידנית את הכתובת שלמעלה.
window-port-taken = לא ניתן להאזין בפורט { $port }: { $reason }
