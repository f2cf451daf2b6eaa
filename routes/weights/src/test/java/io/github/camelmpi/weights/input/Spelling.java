package io.github.camelmpi.weights.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The ways in which people and their programs save the same table. */
public enum Spelling {
    SEMICOLONS(csv -> csv.replace(',', ';')),
    TABS(csv -> csv.replace(',', '\t')),
    DECIMAL_COMMAS(csv -> csv.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2")),
    QUOTED_DECIMAL_COMMAS(csv -> csv.replaceAll("(-?\\d+)\\.(\\d+)", "\"$1,$2\"")),
    BYTE_ORDER_MARK(csv -> "\ufeff" + csv),
    UTF_16_BIG_ENDIAN(csv -> csv, UTF_16),
    EXCEL_UNICODE_TEXT(csv -> "\ufeff" + csv.replace(',', '\t').replace("\n", "\r\n"), UTF_16LE),
    WINDOWS_1252(csv -> csv, Charset.forName("windows-1252")),
    CRLF(csv -> csv.replace("\n", "\r\n")),
    CR(csv -> csv.replace('\n', '\r')),
    NO_LAST_NEWLINE(String::strip),
    QUOTES(csv -> csv.replaceAll("[^,\n]+", "\"$0\"")),
    SPACES(csv -> csv.replaceAll("[^,\n]+", " $0  ")),
    NO_BREAK_SPACES(csv -> csv.replaceAll("[^,\n]+", "$0\u00a0")),
    CAPITAL_HEADER(
            csv -> csv.substring(0, csv.indexOf('\n')).toUpperCase(Locale.ROOT) + csv.substring(csv.indexOf('\n'))),
    UNITS_IN_HEADER(csv -> csv.replaceFirst(",x,y,z", ",x (µm),y [um],z_um")),
    REORDERED(csv -> csv.replaceAll("(?m)^([^,\n]*),(.*),([^,\n]*)$", "$3,$2,$1")),
    EXTRA_COLUMN(csv -> csv.replace("\n", ",\"a \"\"note\"\", on\ntwo lines\"\n")),
    EMPTY_ROWS(csv -> "\n" + csv.replace("\n", "\n\n,,,\n  \n")),
    TITLE(csv -> "Probe 3; day 2, 5\" shank\n\n" + csv),
    EMPTY_MARGIN(csv -> csv.replaceAll("(?m)^", ","));

    private final UnaryOperator<String> change;
    private final Charset charset;

    Spelling(UnaryOperator<String> change) {
        this(change, UTF_8);
    }

    Spelling(UnaryOperator<String> change, Charset charset) {
        this.change = change;
        this.charset = charset;
    }

    public byte[] of(String csv) {
        return change.apply(csv).getBytes(charset);
    }
}
