//! Fitting texts into a budget of characters.

pub fn characters(text: &str) -> usize {
    text.chars().count()
}

/// Takes the text's length from `budget`, if it fits there whole.
pub fn take(budget: &mut usize, text: &str) -> bool {
    budget
        .checked_sub(characters(text))
        .map(|rest| *budget = rest)
        .is_some()
}

/// A text for each need, which `word` makes from the need's number and keeps within an equal share
/// of `budget`. The smallest go first, and leave what they do not use to the larger ones.
pub fn share_out(
    needs: &[usize],
    mut budget: usize,
    mut word: impl FnMut(usize, usize) -> String,
) -> Vec<String> {
    let mut order: Vec<usize> = (0..needs.len()).collect();
    order.sort_by_key(|&number| needs[number]);
    let mut texts = vec![String::new(); needs.len()];
    for (served, number) in order.into_iter().enumerate() {
        texts[number] = word(number, budget / (needs.len() - served));
        budget -= characters(&texts[number]);
    }
    texts
}
