package io.github.camelmpi.support;

import io.github.camelmpi.support.concurrent.Daemons;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Has a core that would idle at a process's start do what every launch needs of the JDK, and that is slow the first time. */
public final class Preloader {

    private Preloader() {}

    /** @param linked whether this process is an end of a link, whose secret it has to prove */
    public static void start(boolean linked) {
        Daemons.start("camel-mpi-preloader", () -> {
            new SecureRandom().nextInt();
            try {
                if (linked) {
                    Mac mac = Mac.getInstance("HmacSHA256");
                    mac.init(new SecretKeySpec(new byte[1], mac.getAlgorithm()));
                }
            } catch (GeneralSecurityException theLinkWillSay) {
                return;
            }
            // Looking for what no jar has opens them all.
            ClassLoader.getSystemResource("META-INF/camel-mpi-preloader");
        });
    }
}
