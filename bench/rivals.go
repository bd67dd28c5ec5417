package main

var (
	jrip     = &peer{"JRip", weka, "weka.classifiers.rules.JRip"}
	j48      = &peer{"J48", weka, "weka.classifiers.trees.J48"}
	wekaPART = &peer{"PART", weka, "weka.classifiers.rules.PART"}
	c50Rules = &peer{"C5.0 rules", rScript, "rules"}
	lightGBM = &peer{"LightGBM", python, "lightgbm"}
	orange   = &peer{"Orange CN2", python, "cn2"}
)

// rivals pairs each of ifthen's learners with the peers that it is held against.
var rivals = map[string][]*peer{
	"ripper":   {jrip},
	"auto":     {c50Rules, lightGBM},
	"c45":      {j48},
	"part":     {wekaPART},
	"c45rules": {c50Rules},
	"cn2":      {orange},
}
