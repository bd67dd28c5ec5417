"use strict";
// Prediction, as package rule does it. The tests compare the two on every kind of model.

const total = values => values.reduce((a, b) => a + b, 0);
const winner = scores => scores.reduce((best, score, i) => (score > scores[best] ? i : best), 0);
const isOrdered = column => column.kind === "number" || column.kind === "date";
const sameLetters = (a, b) => a.toUpperCase().toLowerCase() === b.toUpperCase().toLowerCase();
const truth = text => (/^(true|yes|1|1\.0)$/i.test(text) ? 1 : /^(false|no|0|0\.0)$/i.test(text) ? 0 : NaN);
const plainNumber = text => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN);
// Codes such as 007 only look like numbers.
const quantity = text => (/^[+-]?(0\d|\d{16,}$)/.test(text) ? NaN : plainNumber(text));

function normalise(shares) {
  const sum = total(shares);
  return shares.map(share => share / sum);
}

// known returns the model's spelling of a category, or undefined.
function known(column, text) {
  const find = (applies, same) => (applies ? column.values?.find(same) : undefined);
  return find(true, value => value === text) ??
    find(column.kind === "boolean", value => truth(value) === truth(text)) ??
    find(column.anyCase, value => sameLetters(value, text)) ??
    find(column.listed, value => quantity(value) === quantity(text));
}

// readCell returns a number, a text with its known spelling, or null for a missing value.
function readCell(model, column, value) {
  if (value === null) return null;
  if (column.kind === "date") return value;
  if (column.kind === "number") return model.missing.some(marker => plainNumber(marker) === value) ? null : value;
  const text = value.trim();
  return text === "" || model.missing.includes(text) ? null : { text, known: known(column, text) };
}

function sameCells(left, right, a, b) {
  if (isOrdered(left)) return a === b;
  if (a.text === b.text) return true;
  if (left.kind === "boolean") return truth(a.text) === truth(b.text);
  return Boolean(left.anyCase || right.anyCase) && sameLetters(a.text, b.text);
}

function holds(model, test, cells) {
  const cell = cells[test.column], wanted = test.op === "=" || test.op === "in";
  if (cell === null) return test.op === "is missing" || Boolean(test.orMissing);
  if (test.other !== undefined) {
    const other = cells[test.other];
    return other !== null && sameCells(model.columns[test.column], model.columns[test.other], cell, other) === wanted;
  }
  switch (test.op) {
    case "is missing": return false;
    case "is not missing": return true;
    case "<": return cell < test.number;
    case "<=": return cell <= test.number;
    case ">": return cell > test.number;
    case ">=": return cell >= test.number;
    default: return (test.values ? test.values.includes(cell.known) : cell === test.number) === wanted;
  }
}

const countsOf = (model, rule) => model.classes.map((_, i) => rule.counts?.[i] ?? 0);
const certain = (model, rule) => model.classes.map((_, i) => Number(i === rule.then));

// A tree's leaves are rules that exclude each other, so it decides as a list does.
function byFirstMatch(model, fired) {
  const rule = model.rules.at(fired[0] ?? -1);
  const prior = model.rules.reduce((least, r) => Math.min(least, ...Object.values(r.counts ?? {})), 1);
  const probabilities = rule.counts ? normalise(countsOf(model, rule).map(n => n + prior)) : certain(model, rule);
  return { best: rule.then, probabilities, fired: fired.slice(0, 1), overruled: fired.slice(1) };
}

function byPoints(model, fired) {
  const points = [...model.start];
  for (const i of fired) points[model.rules[i].then] += model.rules[i].points ?? 0;
  const most = Math.max(...points);
  const probabilities = normalise(points.map(sum => 2 ** ((sum - most) / model.doubling)));
  return { best: winner(points.map((sum, i) => sum + (model.lean?.[i] ?? 0))), probabilities, points, fired };
}

function byPoll(model, fired) {
  const votes = model.classes.map(() => 0), fallback = model.rules.at(-1);
  for (const rule of fired.map(i => model.rules[i])) {
    const shares = model.decide === "class-counts" && rule.counts ? countsOf(model, rule) : certain(model, rule);
    shares.forEach((share, i) => (votes[i] += share));
  }
  if (total(votes) > 0) return { best: winner(votes), probabilities: normalise(votes), votes, fired };
  const counts = countsOf(model, fallback);
  return { best: fallback.then, probabilities: total(counts) > 0 ? normalise(counts) : certain(model, fallback), votes, fired };
}

function logShares(counts, smoothing) {
  const shares = counts.map(n => n + smoothing);
  return normalise(total(shares) > 0 ? shares : shares.map(() => 1)).map(Math.log);
}

// logFactors returns the logarithm of a column's factor for each class, or null if it is skipped.
function logFactors(model, factor, cell) {
  if (cell === null) return null;
  if (factor.means) {
    return factor.means.map((mean, i) => {
      const z = (cell - mean) / factor.deviations[i];
      return -Math.log(factor.deviations[i]) - Math.log(2 * Math.PI) / 2 - (z * z) / 2;
    });
  }
  const place = factor.values.indexOf(cell.known);
  return place < 0 ? null : model.classes.map((_, i) => logShares(factor.counts.map(row => row[i]), model.smoothing)[place]);
}

function byBayes(model, cells) {
  const prior = logShares(countsOf(model, model.rules.at(-1)), 0);
  const terms = model.columns
    .map((column, i) => ({ column, logs: logFactors(model, column.factor, cells[i]) }))
    .filter(term => term.logs)
    .sort((a, b) => a.column.factor.order - b.column.factor.order);
  let sums = prior.map((log, i) => terms.reduce((sum, term) => sum + term.logs[i], log));
  if (Math.max(...sums) === -Infinity) sums = prior;
  const best = winner(sums);
  return { best, probabilities: normalise(sums.map(sum => Math.exp(sum - sums[best]))), terms, fired: [] };
}

function underThreshold(model, { best, probabilities }) {
  if (probabilities[model.positive] >= model.threshold) return model.positive;
  const others = probabilities.map((p, i) => (i === model.positive ? -1 : p)), first = winner(others);
  return others[best] === others[first] ? best : first;
}

// predict takes a value for each column: a number, seconds for a date, a text, or null.
function predict(model, values) {
  const cells = model.columns.map((column, i) => readCell(model, column, values[i]));
  const held = model.tests.map(test => holds(model, test, cells));
  const fired = model.rules.slice(0, -1).flatMap((rule, i) => (rule.if.every(test => held[test]) ? [i] : []));
  const ways = { "first-match": byFirstMatch, tree: byFirstMatch, points: byPoints, "rule-count": byPoll, "class-counts": byPoll };
  const answer = model.decide === "naive-bayes" ? byBayes(model, cells) : ways[model.decide](model, fired);
  if (model.threshold !== undefined) answer.best = underThreshold(model, answer);
  return answer;
}
