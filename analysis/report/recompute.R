# Recomputes the analysis from the exported table, with base R alone:
#
#   Rscript recompute.R
#
# It prints the results as CSV. If results.csv lies beside it, it compares every number with that file and fails if
# one differs by more than 1e-6. The plan is at the end; tests that the data did not allow are left out.

options(contrasts = c("contr.sum", "contr.poly"), warn = -1)
for (locale in c("C.UTF-8", "en_US.UTF-8")) if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", locale))

# Rows and columns ----

# Exports put an apostrophe before text that a spreadsheet would run as a formula.
unguard <- function(x) sub("^'('*[-=+@\t\r])", "\\1", x)

# The form in which the plan's words and the table's cells are compared.
key <- function(x) {
  x <- tolower(trimws(gsub("(*UCP)\\s+", " ", unguard(x), perl = TRUE)))
  number <- grepl("^[+-]?[0-9]{1,15}(\\.[0-9]+)?$", x)
  x[number] <- sprintf("%.15g", as.numeric(x[number]) + 0)
  x[x %in% "true"] <- "1"
  x[x %in% "false"] <- "0"
  replace(x, x %in% "", NA)
}

numbers <- function(x) ifelse(tolower(x) %in% c("true", "false"), tolower(x) == "true", as.numeric(x)) + 0

breaks_rule <- function(table, rule) {
  x <- table[[rule$column]]
  broken <- key(x) %in% key(rule$equals) | (isTRUE(rule$missing) & is.na(key(x)))
  if (!is.null(rule$below)) broken <- broken | (numbers(x) < rule$below) %in% TRUE
  if (!is.null(rule$above)) broken <- broken | (numbers(x) > rule$above) %in% TRUE
  broken
}

# The test's complete rows. Its numeric columns are named x1, x2, ... and its groups g1, g2, ...
select <- function(table, test, exclude) {
  keep <- rep(TRUE, nrow(table))
  if (exclude) for (rule in test$exclusions) keep <- keep & !breaks_rule(table, rule)
  for (column in names(test$where)) keep <- keep & key(table[[column]]) %in% key(test$where[[column]])
  data <- data.frame(row.names = seq_len(nrow(table)))
  for (i in seq_along(test$numeric)) data[[paste0("x", i)]] <- numbers(table[[test$numeric[i]]])
  for (i in seq_along(test$groups)) {
    column <- test$groups[i]
    order <- if (column %in% test$by && !is.null(test$levels)) test$levels else level_order[[column]]
    data[[paste0("g", i)]] <- factor(key(table[[column]]), key(order))
  }
  droplevels(na.omit(data[keep, , drop = FALSE]))
}

numeric_names <- function(data) grep("^x", names(data), value = TRUE)
group_names <- function(data) grep("^g", names(data), value = TRUE)
values_of <- function(data) as.matrix(data[numeric_names(data)])
side <- function(test) sub("_", ".", test$alternative)
differences <- function(test, data) data$x1 - if (is.null(data$x2)) test$against else data$x2

# In floating point 0.3 - 0.2 is not 0.2 - 0.1, so values are rounded far below their precision before ranking.
without_noise <- function(x, source = x) {
  sizes <- sort(abs(source[source != 0]))
  usual <- sizes[floor(0.75 * (length(sizes) - 1)) + 1]
  round(x / min(1e-10 * 10^ceiling(log10(usual)), 1e-4))
}

# Effect sizes, each with its 95% interval ----

noncentralities <- function(cdf, centre, floor = -Inf) {
  sapply(c(0.975, 0.025), function(target) {
    if (floor == 0 && cdf(0) < target) return(0)
    span <- c(max(floor, centre - abs(centre) - 3), centre + abs(centre) / 2 + 3)
    uniroot(function(ncp) cdf(ncp) - target, span, extendInt = "downX", tol = 1e-11)$root
  })
}

# The mean of f(s), where s is a sample's standard deviation over the true one.
studentised <- function(f, df) {
  ends <- sqrt(qchisq(c(1e-14, 1 - 1e-14), df) / df)
  integrate(function(s) f(s) * dchisq(df * s^2, df) * 2 * df * s, ends[1], ends[2], rel.tol = 1e-10)$value
}

# pt() is only approximate for a noncentrality beyond 37.
noncentral_t <- function(t, df, ncp) {
  if (abs(ncp) < 37 && abs(t) < 37) pt(t, df, ncp) else studentised(function(s) pnorm(t * s - ncp), df)
}

# ptukey() is only approximate for very few degrees of freedom, and for very many.
studentised_range <- function(q, groups, df) {
  if (df >= 10 && df <= 25000) ptukey(q, groups, df) else studentised(function(s) ptukey(q * s, groups, Inf), df)
}

cohens_d <- function(t, df, scale) c(t, noncentralities(function(ncp) noncentral_t(t, df, ncp), t)) * scale

chi_square_share <- function(x, df, maximum) {
  pmin(c(x, noncentralities(function(ncp) pchisq(x, df, ncp), x, 0)) / maximum, 1)
}

fisher_z <- function(r, error) {
  if (abs(r) > 1 - 1e-12 || !is.finite(error)) return(c(r, NA, NA))
  c(r, tanh(atanh(r) + c(-1, 1) * qnorm(0.975) * error))
}

finding <- function(statistic = NA, df = NA, p = NA, effect = rep(NA, 3), estimate = rep(NA, 3)) {
  values <- unname(c(statistic, c(df, NA)[1:2], p, effect, estimate))
  intervals <- paste0(rep(c("effect", "estimate"), each = 3), c("", "_low", "_high"))
  columns <- c("statistic", "df1", "df2", "p", intervals)
  as.data.frame(as.list(setNames(as.numeric(values), columns)))
}

f_finding <- function(f, df1, df2) {
  f <- max(f, 0)
  limits <- noncentralities(function(ncp) pf(f, df1, df2, ncp), f * df1, 0)
  effect <- c(f * df1 / (f * df1 + df2), limits / (limits + df1 + df2 + 1))
  finding(f, c(df1, df2), pf(f, df1, df2, lower.tail = FALSE), effect)
}

# The tests ----

tests <- list(describe = function(test, data) finding())

tests$independent_t <- function(test, data) {
  run <- function(...) t.test(x1 ~ g1, data, ...)
  fit <- run(var.equal = test$equal_variance, alternative = side(test))
  student <- run(var.equal = TRUE)
  d <- cohens_d(student$statistic, student$parameter, sqrt(sum(1 / table(data$g1))))
  estimate <- c(-diff(fit$estimate), run(var.equal = test$equal_variance)$conf.int)
  finding(fit$statistic, fit$parameter, fit$p.value, d, estimate)
}

tests$paired_t <- tests$one_sample_t <- function(test, data) {
  x <- differences(test, data)
  fit <- t.test(x, alternative = side(test))
  d <- cohens_d(fit$statistic, fit$parameter, 1 / sqrt(length(x)))
  finding(fit$statistic, fit$parameter, fit$p.value, d, c(mean(x), t.test(x)$conf.int))
}

tests$wilcoxon <- tests$one_sample_wilcoxon <- function(test, data) {
  x <- without_noise(differences(test, data), values_of(data))
  n <- sum(x != 0)
  # Stated, because later versions of R are exact with ties too.
  fit <- wilcox.test(x[x != 0], alternative = side(test), exact = all(x != 0) && n < 50 && !anyDuplicated(abs(x)))
  total <- n * (n + 1) / 2
  effect <- fisher_z(2 * fit$statistic / total - 1, sqrt(n * (n + 1) * (2 * n + 1) / 6) / total)
  finding(fit$statistic, NA, fit$p.value, effect)
}

tests$mann_whitney <- function(test, data) {
  x <- without_noise(data$x1)
  sizes <- table(data$g1)
  fit <- wilcox.test(x ~ data$g1, alternative = side(test), exact = max(sizes) < 50 && !anyDuplicated(x))
  effect <- fisher_z(2 * fit$statistic / prod(sizes) - 1, sqrt((length(x) + 1) / (3 * prod(sizes))))
  finding(fit$statistic, NA, fit$p.value, effect)
}

tests$kruskal_wallis <- function(test, data) {
  fit <- kruskal.test(without_noise(data$x1), data$g1)
  finding(fit$statistic, fit$parameter, fit$p.value, chi_square_share(fit$statistic, fit$parameter, nrow(data) - 1))
}

tests$friedman <- function(test, data) {
  fit <- friedman.test(without_noise(values_of(data)))
  effect <- chi_square_share(fit$statistic, fit$parameter, nrow(data) * fit$parameter)
  finding(fit$statistic, fit$parameter, fit$p.value, effect)
}

tests$anova <- tests$ancova <- function(test, data) {
  if (!test$equal_variance) {
    fit <- oneway.test(x1 ~ g1, data)
    return(f_finding(fit$statistic, fit$parameter[1], fit$parameter[2]))
  }
  model <- lm(reformulate(c(paste(group_names(data), collapse = "*"), numeric_names(data)[-1]), "x1"), data)
  table <- drop1(model, . ~ ., test = "F")
  table <- table[grep("^g", rownames(table)), ]
  do.call(rbind, Map(f_finding, table[["F value"]], table$Df, model$df.residual))
}

compare_means <- function(data, weights, pairs = FALSE) {
  model <- lm(reformulate(c("0", "g1", numeric_names(data)[-1]), "x1"), data)
  row <- c(weights / sum(weights[weights > 0]), rep(0, length(coef(model)) - length(weights)))
  value <- sum(row * coef(model))
  error <- sqrt(drop(row %*% vcov(model) %*% row))
  t <- value / error
  df <- model$df.residual
  p <- 2 * pt(-abs(t), df)
  critical <- qt(0.975, df)
  if (pairs && length(weights) > 2) {
    p <- 1 - studentised_range(abs(t) * sqrt(2), length(weights), df)
    # qtukey() is accurate to four decimals only.
    coverage <- function(q) studentised_range(q * sqrt(2), length(weights), df) - 0.95
    critical <- uniroot(coverage, c(critical, 4 * critical), tol = 1e-11)$root
  }
  finding(t, df, p, cohens_d(t, df, error / sigma(model)), value + c(0, -1, 1) * critical * error)
}

tests$contrast <- function(test, data) {
  weights <- unlist(test$weights)[match(levels(data$g1), key(names(test$weights)))]
  compare_means(data, replace(weights, is.na(weights), 0))
}

tests$tukey <- function(test, data) {
  count <- nlevels(data$g1)
  pair <- function(places) compare_means(data, replace(numeric(count), places, c(1, -1)), pairs = TRUE)
  do.call(rbind, combn(count, 2, pair, simplify = FALSE))
}

tests$regression <- function(test, data) {
  coding <- lapply(data[group_names(data)], function(group) "contr.treatment")
  model <- lm(x1 ~ ., data, contrasts = if (length(coding)) coding)
  fit <- summary(model)
  df <- model$df.residual
  coefficient <- function(i) {
    t <- fit$coefficients[i, "t value"]
    effect <- fisher_z(t / sqrt(t^2 + df), 1 / sqrt(df - 1))
    finding(t, df, fit$coefficients[i, "Pr(>|t|)"], effect, c(coef(model)[i], confint(model)[i, ]))
  }
  whole <- f_finding(fit$fstatistic[1], fit$fstatistic[2], df)
  do.call(rbind, c(list(whole), lapply(seq_along(coef(model))[-1], coefficient)))
}

tests$repeated_anova <- tests$mixed_anova <- function(test, data) {
  y <- values_of(data)
  k <- ncol(y)
  changes <- y %*% contr.poly(k)
  mixed <- !is.null(data$g1)
  model <- if (mixed) lm(changes ~ data$g1) else lm(changes ~ 1)
  error <- crossprod(as.matrix(residuals(model)))
  epsilon <- sum(diag(error))^2 / ((k - 1) * sum(error^2))
  within <- function(squares, df) {
    f <- (squares / df) / (sum(diag(error)) / model$df.residual)
    f_finding(f, df * (k - 1) * epsilon, model$df.residual * (k - 1) * epsilon)
  }
  main <- within(nrow(y) * sum(colMeans(changes)^2), 1)
  if (!mixed) return(main)
  between <- anova(lm(rowMeans(y) ~ data$g1))
  interaction <- within(sum(scale(fitted(model), scale = FALSE)^2), nlevels(data$g1) - 1)
  rbind(f_finding(between[["F value"]][1], between$Df[1], between$Df[2]), main, interaction)
}

tests$correlation <- function(test, data) {
  pearson <- test$method == "pearson"
  x <- lapply(data, if (pearson) identity else without_noise)
  fit <- cor.test(x$x1, x$x2, method = test$method, alternative = side(test), exact = FALSE)
  error <- sqrt((if (pearson) 1 else 1.06) / (nrow(data) - 3))
  finding(fit$estimate, nrow(data) - 2, fit$p.value, fisher_z(fit$estimate, error))
}

tests$chi_square <- function(test, data) {
  counts <- table(data$g2, data$g1)
  fit <- chisq.test(counts, correct = FALSE)
  effect <- if (length(counts) == 4) {
    fisher_z(-cor(as.integer(data$g2), as.integer(data$g1)), 1 / sqrt(nrow(data) - 3))
  } else {
    sqrt(chi_square_share(fit$statistic, fit$parameter, nrow(data) * (min(dim(counts)) - 1)))
  }
  finding(fit$statistic, fit$parameter, fit$p.value, effect)
}

# Running and comparing ----

read_text_table <- function(path) {
  table <- read.csv(path, colClasses = "character", na.strings = "", check.names = FALSE, fileEncoding = "UTF-8-BOM")
  setNames(table, unguard(names(table)))
}

run_sample <- function(table, plan, sample) {
  results <- do.call(rbind, lapply(Filter(function(test) sample %in% test$samples, plan), function(test) {
    data <- select(table, test, exclude = sample == "analysed")
    family <- if (is.null(test$family)) NA else paste(test$family, if (test$planned) "(planned)" else "(exploratory)")
    cbind(sample, name = test$name, family, n = nrow(data), tests[[test$test]](test, data), p_holm = NA_real_)
  }))
  for (family in unique(na.omit(results$family))) {
    members <- results$family %in% family
    results$p_holm[members] <- p.adjust(results$p[members], "holm")
  }
  results
}

compare <- function(results, reported) {
  reported <- reported[is.na(reported$reason), ]
  if (!identical(unguard(reported$name), results$name)) stop("results.csv lists other tests than this script")
  columns <- setdiff(names(results), c("sample", "name", "family"))
  ours <- as.matrix(results[columns])
  theirs <- matrix(as.numeric(as.matrix(reported[columns])), nrow(ours))
  gap <- abs(ours - theirs) / pmax(abs(ours), 1)
  gap[is.na(gap)] <- ifelse(is.na(ours) & is.na(theirs), 0, Inf)[is.na(gap)]
  wrong <- which(gap > 1e-6, arr.ind = TRUE)
  if (nrow(wrong)) {
    lines <- paste(results$name[wrong[, 1]], columns[wrong[, 2]], "is", ours[wrong], "in R and", theirs[wrong])
    stop("these differ from results.csv:\n", paste(lines, collapse = "\n"), call. = FALSE)
  }
  message(sprintf("All %d results agree with results.csv; the largest difference is %.1e.", nrow(ours), max(gap)))
}

main <- function(plan, data_file, only) {
  if (!length(plan)) return(message("The data allow none of the tests yet."))
  script <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)), fixed = TRUE)
  folder <- if (length(script)) dirname(script) else "."
  table <- read_text_table(file.path(folder, data_file))
  for (column in names(only)) table <- table[table[[column]] %in% only[[column]], , drop = FALSE]
  results <- rbind(run_sample(table, plan, "analysed"), run_sample(table, plan, "everyone"))
  write.csv(results, row.names = FALSE, na = "")
  reported <- file.path(folder, "results.csv")
  if (file.exists(reported)) compare(results, read_text_table(reported))
}
