import { probabilityOf } from "../../dist/discovery/confidence.js";

/** Weighted logistic regression over `{ features, fits, weight }`, by Newton's method. */
export function fitLogistic(rows) {
  let coefficients = rows[0].features.map(() => 0);
  for (let round = 0; round < 12; round++) {
    // Each equation is a row of the Hessian followed by the gradient.
    const equations = coefficients.map(() => [...coefficients.map(() => 0), 0]);
    for (const { features, fits, weight } of rows) {
      const probability = probabilityOf(features, coefficients);
      equations.forEach((equation, i) => {
        features.forEach((feature, j) => {
          equation[j] += weight * probability * (1 - probability) * features[i] * feature;
        });
        equation[features.length] += weight * (Number(fits) - probability) * features[i];
      });
    }
    const step = solve(equations);
    coefficients = coefficients.map((coefficient, i) => coefficient + step[i]);
  }
  return coefficients;
}

/** Gauss-Jordan elimination. A Hessian here is positive definite, so it needs no pivoting. */
function solve(equations) {
  equations.forEach((pivot, i) => {
    for (const equation of equations.filter((other) => other !== pivot)) {
      const factor = equation[i] / pivot[i];
      for (let j = 0; j < pivot.length; j++) equation[j] -= factor * pivot[j];
    }
  });
  return equations.map((equation, i) => equation.at(-1) / equation[i]);
}
