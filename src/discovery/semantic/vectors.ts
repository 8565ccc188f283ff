export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

export function weightedSum(terms: [vector: Float32Array, weight: number][]): Float32Array {
  const sum = new Float32Array(terms[0]?.[0].length ?? 0);
  for (const [vector, weight] of terms) {
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + weight * (vector[at] as number);
  }
  return sum;
}

export function normalized(vector: Float32Array): Float32Array {
  return weightedSum([[vector, 1 / (Math.sqrt(dot(vector, vector)) || 1)]]);
}
