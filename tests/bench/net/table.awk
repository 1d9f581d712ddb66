# Turns the samples of ./measure into a Markdown table of medians, with Weft's advantage over the better peer.

function median(row, column,    n, i, j, sorted) {
    n = count[row]
    for (i = 1; i <= n; i++) {
        for (j = i; j > 1 && sorted[j - 1] > sample[row, i, column]; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = sample[row, i, column]
    }
    return sorted[int((n + 1) / 2)]
}

function least(a, b) { return a < b ? a : b }

function print_load(load,    label, i, row, rate, p99, cpu) {
    label = load == "close" ? "64, new for each request" : load ", kept alive"
    for (i = 1; i <= 3; i++) {
        row = load " " server[i]
        rate[i] = median(row, 3)
        p99[i] = median(row, 4)
        cpu[i] = median(row, 5)
        printf "| %s | %s | %.0f | %.2f | %.1f | %d |\n", i == 1 ? label : "", server[i], rate[i], p99[i] / 1000, cpu[i],
            errors[row]
    }
    printf "| | **Weft's advantage** | **%.2fx** | **%.2fx** | **%.2fx** | |\n",
        least(rate[1] / rate[2], rate[1] / rate[3]), least(p99[2], p99[3]) / p99[1], least(cpu[2], cpu[3]) / cpu[1]
}

{
    row = $1 " " $2
    if (!count[row]++ && $2 == "Weft")
        loads[++load_count] = $1
    for (column = 3; column <= 5; column++)
        sample[row, count[row], column] = $column + 0
    errors[row] += $6
}

END {
    split("Weft Kilim JDK", server)
    print "| Connections | Server | Requests/s | p99, ms | Server CPU per request, µs | Errors |"
    print "|---|---|--:|--:|--:|--:|"
    for (n = 1; n <= load_count; n++)
        print_load(loads[n])
}
