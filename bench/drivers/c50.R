# Fits C5.0 with its defaults. driver.go describes the arguments and the output.
library(C50)

args <- commandArgs(trailingOnly = TRUE)
kinds <- ifelse(strsplit(args[4], "")[[1]] == "n", "numeric", "character")
read <- function(path) read.csv(path, colClasses = kinds, na.strings = "")
train <- read(args[2])
test <- read(args[3])
for (column in which(kinds == "character")) {
  values <- sort(unique(c(train[[column]], test[[column]])))
  train[[column]] <- factor(train[[column]], values)
  test[[column]] <- factor(test[[column]], values)
}
target <- ncol(train)

writeLines("fitting")
flush(stdout())
time <- system.time(model <- C5.0(train[-target], train[[target]], rules = args[1] == "rules"))
writeLines(paste("seconds", time[["elapsed"]]))
flush(stdout())

# A condition is a line that starts with its type; a list's values are joined by ",".
tests <- grep("^type=", strsplit(model$rules, "\n")[[1]], value = TRUE)
writeLines(sprintf("conditions %d", sum(lengths(strsplit(tests, '","', fixed = TRUE)))))
writeLines(paste("prediction", predict(model, test[-target])))
