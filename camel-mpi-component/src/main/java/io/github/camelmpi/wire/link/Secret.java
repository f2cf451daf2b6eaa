package io.github.camelmpi.wire.link;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * What the host and the ranks of one launch share. It never crosses the link; each side proves that it has it:
 *
 * <ol>
 *   <li>the host sends a nonce;
 *   <li>rank 0 sends a nonce of its own and its proof over both;
 *   <li>the host checks that, and sends its proof.
 * </ol>
 */
public final class Secret {

    /** The environment variable that carries it to the ranks. */
    public static final String VARIABLE = "CAMEL_MPI_SECRET";

    /** The length of a nonce, and of a proof. */
    public static final int BYTES = 32;

    private static final SecureRandom RANDOM = new SecureRandom();

    /** Part of a proof, so that one side's cannot be replayed as the other's. */
    public enum Side {
        HOST,
        RANK
    }

    private final String text;

    public Secret(String text) {
        this.text = text;
    }

    public static Secret random() {
        return new Secret(HexFormat.of().formatHex(nonce()));
    }

    public static byte[] nonce() {
        byte[] nonce = new byte[BYTES];
        RANDOM.nextBytes(nonce);
        return nonce;
    }

    /** The value for {@link #VARIABLE}. */
    public String reveal() {
        return text;
    }

    public byte[] proof(Side side, byte[] hostNonce, byte[] rankNonce) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(text.getBytes(StandardCharsets.UTF_8), mac.getAlgorithm()));
            mac.update((byte) side.ordinal());
            mac.update(hostNonce);
            return mac.doFinal(rankNonce);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no HMAC-SHA256", e);
        }
    }

    public boolean accepts(byte[] proof, Side side, byte[] hostNonce, byte[] rankNonce) {
        return MessageDigest.isEqual(proof, proof(side, hostNonce, rankNonce));
    }
}
