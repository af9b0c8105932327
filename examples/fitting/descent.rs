//! Fits weights by gradient descent, so that the right alternatives of each choice become the likely ones.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use skillbook::analysis::model::chances;

use super::vocabulary::Vocabulary;

const FOLDS: usize = 5;
const PASSES: usize = 32;
/// The weights after one pass lean to its last choices. Their mean over the last passes does not.
const AVERAGED_PASSES: usize = 20;
const LEARNING_RATE: f32 = 0.1;
/// A feature that fewer authors use is their habit.
const FEWEST_AUTHORS: usize = 4;

pub struct Alternative {
    pub features: Vec<usize>,
    pub is_right: bool,
}

/// Rivals of which any right one, or else none, should be taken. With one alternative it is a yes or a no.
pub struct Choice {
    pub author: usize,
    pub weight: f32,
    pub alternatives: Vec<Alternative>,
}

impl Choice {
    fn scores(&self, weights: &[f32]) -> Vec<f32> {
        let mut scores = Vec::new();
        for alternative in &self.alternatives {
            scores.push(alternative.features.iter().map(|&id| weights[id]).sum());
        }
        scores
    }
}

/// The weight of each feature of the vocabulary.
pub fn fit(choices: &[Choice], vocabulary: &Vocabulary) -> Vec<f32> {
    fit_to(&Vec::from_iter(choices), vocabulary)
}

/// Sets the lighter weights to zero, which keeps them out of the model's file.
pub fn drop_lighter_than(lightest: f32, weights: &mut [f32]) {
    for weight in weights.iter_mut().filter(|it| it.abs() < lightest) {
        *weight = 0.0;
    }
}

/// The scores of the alternatives of each choice, by a model that never saw its author.
pub fn cross_validate(choices: &[Choice], vocabulary: &Vocabulary) -> Vec<Vec<f32>> {
    let mut models = Vec::new();
    for fold in 0..FOLDS {
        let others = choices.iter().filter(|it| it.author % FOLDS != fold);
        models.push(fit_to(&Vec::from_iter(others), vocabulary));
    }
    let scores = choices
        .iter()
        .map(|it| it.scores(&models[it.author % FOLDS]));
    scores.collect()
}

fn fit_to(choices: &[&Choice], vocabulary: &Vocabulary) -> Vec<f32> {
    let mut descent = Descent::new(choices, vocabulary);
    let mut mean = vec![0.0; vocabulary.features.len()];
    for pass in 0..PASSES {
        for index in mixed(choices.len(), pass) {
            descent.learn(choices[index]);
        }
        if pass >= PASSES - AVERAGED_PASSES {
            for (mean, weight) in mean.iter_mut().zip(&descent.weights) {
                *mean += weight / AVERAGED_PASSES as f32;
            }
        }
    }
    mean
}

/// Another order for each pass, so that no author has the last word.
fn mixed(count: usize, pass: usize) -> Vec<usize> {
    let hasher = FixedState::with_seed(pass as u64);
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_cached_key(|index| hasher.hash_one(index));
    order
}

/// Takes a choice at a time, with a rate for each feature that falls as it learns (AdaGrad).
struct Descent {
    weights: Vec<f32>,
    squared_gradients: Vec<f32>,
    /// Each use of a feature carries an even share of its ridge. A feature with none is not fitted.
    ridge_shares: Vec<Option<f32>>,
}

impl Descent {
    fn new(choices: &[&Choice], vocabulary: &Vocabulary) -> Self {
        let count = vocabulary.features.len();
        let mut uses = vec![0_u32; count];
        let mut authors = vec![BTreeSet::new(); count];
        for choice in choices {
            for &id in choice.alternatives.iter().flat_map(|it| &it.features) {
                uses[id] += 1;
                authors[id].insert(choice.author);
            }
        }
        let mut ridge_shares = Vec::new();
        for (id, feature) in vocabulary.features.iter().enumerate() {
            let is_fitted = authors[id].len() >= FEWEST_AUTHORS;
            ridge_shares.push(is_fitted.then(|| feature.ridge / uses[id] as f32));
        }
        Self {
            weights: vec![0.0; count],
            squared_gradients: vec![1.0; count],
            ridge_shares,
        }
    }

    fn learn(&mut self, choice: &Choice) {
        let chances = chances(&choice.scores(&self.weights));
        let rivals = choice.alternatives.iter().zip(chances);
        let right = rivals.clone().filter(|(it, _)| it.is_right);
        let chance_of_right: f32 = right.map(|(_, chance)| chance).sum();
        for (alternative, chance) in rivals {
            let due = if alternative.is_right {
                chance / chance_of_right.max(f32::MIN_POSITIVE)
            } else {
                0.0
            };
            for &id in &alternative.features {
                self.step(id, choice.weight * (chance - due));
            }
        }
    }

    fn step(&mut self, id: usize, error: f32) {
        if let Some(ridge) = self.ridge_shares[id] {
            let gradient = error + ridge * self.weights[id];
            self.squared_gradients[id] += gradient * gradient;
            self.weights[id] -= LEARNING_RATE * gradient / self.squared_gradients[id].sqrt();
        }
    }
}
