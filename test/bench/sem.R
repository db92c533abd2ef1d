# Fits the 14 models of each pair with the sem package. Prints the CPU seconds a pair for each stage, then the OCA
# chi-squares. The input has a line a pair: n, the two anchor counts, then the correlations of the anchors, A and B.
suppressMessages(library(sem))

arrows <- function(from, to) paste(from, "->", to)
spread <- function(set) {
  cells <- which(upper.tri(diag(length(set)), diag = TRUE), arr.ind = TRUE)
  paste(set[cells[, 1]], "<->", set[cells[, 2]])
}
model <- function(sets, ...) {
  terms <- c(..., unlist(lapply(c(sets, "A", "B"), spread)))
  list(variables = c(unlist(sets), "A", "B"), text = paste0(terms, ", t", seq_along(terms), ", NA", collapse = "\n"))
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
  R <- matrix(x[-(1:3)], length(names), dimnames = list(names, names))
  two <- function(...) model(list(ma, mb), arrows(ma, "A"), arrows(mb, "B"), ...)
  models <- c(list(two("A -> B"), two("B -> A"), two(arrows(ma, "B"), arrows(mb, "A")), two("A <-> B")),
              one_set(ma, "A", "B"), one_set(mb, "B", "A"))
  lapply(models, function(m) list(text = m$text, R = R[m$variables, m$variables], n = x[1]))
})

# The package's three calls for one model: specify it, fit it, and read its chi-square, p and paths.
stages <- list(
  function(m) c(m, list(ram = suppressMessages(specifyModel(text = m$text, quiet = TRUE)))),
  function(m) suppressWarnings(sem(m$ram, m$R, m$n)),
  function(fit) summary(fit)$chisq)
work <- unlist(pairs, recursive = FALSE)
for (stage in stages) {
  invisible(lapply(work[1:28], stage)) # Lets R compile first, which is not counted.
  time <- system.time(work <- lapply(work, stage))
  cat((time[["user.self"]] + time[["sys.self"]]) / length(pairs), "")
}
cat("\n")
write(format(matrix(unlist(work), 14)[1:4, ], digits = 12), stdout(), ncolumns = 4)
