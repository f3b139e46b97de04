import java.io.*;
import java.net.InetAddress;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.*;
import javax.net.ssl.*;

/** `client PORT AUTHORITY SUITE...` or `server PKCS12 SUITE`. In TLS 1.3, startHandshake updates both keys. */
public final class EchoPeer {
    static void call(int port, String authority, String suite) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("authority",
            CertificateFactory.getInstance("X.509").generateCertificate(new FileInputStream(authority)));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(null, trust.getTrustManagers(), null);
        for (int resumed = 0; resumed < 2; resumed++) {
            try (SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", port)) {
                socket.setEnabledCipherSuites(new String[] {suite});
                for (int size : new int[] {1, 16384, 16385, 50000}) {
                    byte[] data = new byte[size];
                    new Random(size).nextBytes(data);
                    socket.startHandshake();
                    socket.getOutputStream().write(data);
                    if (!Arrays.equals(data, socket.getInputStream().readNBytes(size))) throw new IOException("differs");
                }
                socket.shutdownOutput();
                if (socket.getInputStream().read() != -1) throw new IOException("more came");
                if (resumed == 1) System.out.println(socket.getSession().getCipherSuite());
            }
        }
    }

    static void serve(String archive, String suite) throws Exception {
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(new File(archive), "test".toCharArray()), "test".toCharArray());
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(keys.getKeyManagers(), null, null);
        SSLServerSocket listener = (SSLServerSocket) context.getServerSocketFactory()
            .createServerSocket(0, 8, InetAddress.getByName("127.0.0.1"));
        listener.setEnabledCipherSuites(new String[] {suite});
        System.out.println(listener.getLocalPort());
        while (true) {
            try (SSLSocket socket = (SSLSocket) listener.accept()) {
                socket.getOutputStream().write(socket.getInputStream().readNBytes(100));
                socket.startHandshake();
                socket.getInputStream().transferTo(socket.getOutputStream());
                socket.shutdownOutput();
            }
        }
    }

    public static void main(String[] argv) throws Exception {
        if (argv[0].equals("server")) serve(argv[1], argv[2]);
        for (int i = 3; i < argv.length; i++) call(Integer.parseInt(argv[1]), argv[2], argv[i]);
    }
}
