# Prints the CPU seconds of R/qtl's Haley-Knott scan of every trait, on normal scores. Loading is not counted.
suppressMessages(library(qtl))
files <- commandArgs(TRUE)
invisible(capture.output(cross <- suppressWarnings(
  read.cross("csvs", "", files[1], files[2], genotypes = c("A", "B"), crosstype = "bc"))))
cross <- calc.genoprob(cross, step = 2)
traits <- which(names(cross$pheno) != "id")
cross$pheno[traits] <- lapply(cross$pheno[traits], function(y) qnorm((rank(y) - 0.5) / length(y)))
time <- system.time(scanone(cross, pheno.col = traits, method = "hk"))
cat(time[["user.self"]] + time[["sys.self"]], "\n")
