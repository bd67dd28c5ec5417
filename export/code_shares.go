package export

import (
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/rule"
)

// This file turns counts into the constants of exported code, by the arithmetic of package rule.

// countUnit returns what to divide counts by, so that their sum cannot overflow.
func countUnit(counts []float64) float64 {
	if len(counts) > 0 && slices.Max(counts) > 0x1p900 {
		return 0x1p100
	}
	return 1
}

// smoothedShares returns each count's share after smoothing. Counts that are all zero share alike.
func smoothedShares(counts []float64, smoothing float64) []float64 {
	unit, total := countUnit(append(slices.Clip(counts), smoothing)), 0.0
	shares := make([]float64, len(counts))
	for i, count := range counts {
		shares[i] = count/unit + smoothing/unit
		total += shares[i]
	}
	if total == 0 {
		return smoothedShares(counts, 1)
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

func smoothedLogs(counts []float64, smoothing float64) []float64 {
	logs := smoothedShares(counts, smoothing)
	for i, share := range logs {
		logs[i] = math.Log(share)
	}
	return logs
}

// listShares returns the probabilities that each rule of a list, or each leaf, gives.
func listShares(def rule.Definition) [][]float64 {
	rules, prior := append(slices.Clip(def.Rules), def.Default), 1.0
	for _, r := range rules {
		for _, count := range r.Counts {
			if count > 0 {
				prior = min(prior, count)
			}
		}
	}
	if def.Tree != nil {
		rules = def.Rules
	}
	shares := make([][]float64, len(rules))
	for i, r := range rules {
		if r.Counts != nil {
			shares[i] = smoothedShares(r.Counts, prior)
		} else {
			shares[i] = make([]float64, len(def.Target.Values))
			shares[i][slices.Index(def.Target.Values, r.Class)] = 1
		}
	}
	return shares
}
