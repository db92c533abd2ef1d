# Fits the 14 models of each pair with the sem package, and prints the CPU seconds a pair and the OCA chi-squares.
# The input has a line a pair: n, the two anchor counts, then the correlations of the anchors, A and B.
suppressMessages(library(sem))

arrows <- function(from, to) paste(from, "->", to)
spread <- function(set) {
  cells <- which(upper.tri(diag(length(set)), diag = TRUE), arr.ind = TRUE)
  paste(set[cells[, 1]], "<->", set[cells[, 2]])
}
model <- function(sets, ...) {
  terms <- c(..., unlist(lapply(c(sets, "A", "B"), spread)))
  list(variables = c(unlist(sets), "A", "B"),
       ram = structure(cbind(terms, paste0("t", seq_along(terms)), NA), class = "semmod"))
}
one_set <- function(m, a, b) list(
  model(list(m), arrows(m, a), arrows(a, b)), model(list(m), arrows(m, b), arrows(b, a)),
  model(list(m), arrows(m, a), arrows(m, b)), model(list(m), arrows(m, a), arrows(b, a)),
  model(list(m), arrows(m, b), arrows(a, b)))

pairs <- lapply(strsplit(readLines(commandArgs(TRUE)[1]), " "), function(fields) {
  x <- as.numeric(fields)
  ma <- paste0("a", seq_len(x[2]))
  mb <- paste0("b", seq_len(x[3]))
  names <- c(ma, mb, "A", "B")
  two <- function(...) model(list(ma, mb), arrows(ma, "A"), arrows(mb, "B"), ...)
  list(n = x[1], R = matrix(x[-(1:3)], length(names), dimnames = list(names, names)),
       models = c(list(two("A -> B"), two("B -> A"), two(arrows(ma, "B"), arrows(mb, "A")), two("A <-> B")),
                  one_set(ma, "A", "B"), one_set(mb, "B", "A")))
})
fit <- function(pair) sapply(pair$models, function(m) {
  (pair$n - 1) * suppressWarnings(sem(m$ram, pair$R[m$variables, m$variables], pair$n))$criterion
})

invisible(lapply(pairs[1:3], fit)) # Lets R compile first, which is not counted.
time <- system.time(fits <- lapply(pairs, fit))
cat((time[["user.self"]] + time[["sys.self"]]) / length(pairs), "\n")
for (chi in fits) cat(format(chi[1:4], digits = 12), "\n")
