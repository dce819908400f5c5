package dev.successor.browser.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These addresses are only ever bytes: nothing here connects to one. */
class AddressSpaceTest {
  private static final String MAPPED = "00000000000000000000ffff";
  private static final String NAT64 = "0064ff9b0000000000000000";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.1.1.1",
        "100.63.255.255",
        "100.128.0.0",
        "172.15.255.255",
        "172.32.0.0",
        "223.255.255.255",
        "2606:4700::1111",
        "2001:200::1",
        "64:ff9b::808:808"
      })
  void ordinaryAddressesArePublic(String address) throws UnknownHostException {
    assertThat(AddressSpace.isPublic(bytes(address))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.0.0.1",
        "169.254.169.254",
        "172.31.255.255",
        "192.168.0.1",
        "224.0.0.1",
        "239.255.255.250",
        "255.255.255.255",
        "::",
        "::1",
        "::808:808",
        "::ffff:0:808:808",
        "64:ff9b::7f00:1",
        "64:ff9b::e000:1",
        "64:ff9b:1::808:808",
        "2001:0:808:808::1",
        "2002:808:808::1",
        "fd00:ec2::254",
        "fe80::1",
        "fec0::1",
        "ff02::1",
        "ff0e::1"
      })
  void localMulticastAndTunnelledAddressesAreNot(String address) throws UnknownHostException {
    assertThat(AddressSpace.isPublic(bytes(address))).isFalse();
  }

  @Property(seed = "7", tries = 2000)
  void noIpv6WrapperMakesAnIpv4AddressMorePublic(@ForAll int ipv4) {
    byte[] bare = ByteBuffer.allocate(4).putInt(ipv4).array();
    String hex = HexFormat.of().formatHex(bare);

    assertThat(isPublic(NAT64 + hex)).isEqualTo(AddressSpace.isPublic(bare));
    assertThat(isPublic(MAPPED + hex)).isFalse();
    assertThat(isPublic("2002" + hex + "0".repeat(20))).isFalse();
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_VECTORS",
      matches = ".+",
      disabledReason = "SUCCESSOR_VECTORS does not name the folder of compatibility vectors")
  void agreesWithTheSpecialPurposeRegistriesInsideAndBesideEveryBlock() throws IOException {
    Path table = Path.of(System.getenv("SUCCESSOR_VECTORS"), "special-purpose-addresses.tsv");
    List<Row> rows = new ArrayList<>();
    for (String line : Files.readAllLines(table)) {
      if (!line.startsWith("#")) {
        rows.add(Row.parse(line));
      }
    }
    assertThat(rows).hasSizeGreaterThan(40);

    for (Row row : rows) {
      for (BigInteger number : row.probes()) {
        String hex = ("%0" + row.width() / 4 + "x").formatted(number);
        assertThat(isPublic(hex)).as(hex).isEqualTo(expected(rows, row.width(), number));
      }
    }
  }

  // The most specific block decides. The registries leave out multicast and unassigned IPv6 space.
  private static boolean expected(List<Row> rows, int width, BigInteger number) {
    if (width == 128 && number.shiftRight(32).equals(new BigInteger(NAT64, 16))) {
      return expected(rows, 32, number.mod(BigInteger.ONE.shiftLeft(32)));
    }
    int firstByte = number.shiftRight(width - 8).intValue();
    return rows.stream()
        .filter(row -> row.width() == width && row.contains(number))
        .max(Comparator.comparingInt(Row::bits))
        .map(Row::reachable)
        .orElse(width == 32 ? firstByte < 224 : firstByte >> 5 == 1);
  }

  private record Row(int width, BigInteger first, int bits, boolean reachable) {
    static Row parse(String line) throws UnknownHostException {
      String[] cells = line.split("[/\t]", -1);
      // Java reads a mapped literal as the IPv4 address inside it.
      byte[] base =
          cells[0].equals("::ffff:0:0")
              ? HexFormat.of().parseHex(MAPPED + "00000000")
              : bytes(cells[0]);
      return new Row(
          base.length * 8,
          new BigInteger(1, base),
          Integer.parseInt(cells[1]),
          cells[2].equals("True"));
    }

    boolean contains(BigInteger number) {
      return number.xor(first).bitLength() <= width - bits;
    }

    List<BigInteger> probes() {
      BigInteger size = BigInteger.ONE.shiftLeft(width - bits);
      BigInteger next = first.add(size);
      return List.of(
              first.subtract(BigInteger.ONE),
              first,
              first.add(size.shiftRight(1)),
              next.subtract(BigInteger.ONE),
              next)
          .stream()
          .filter(number -> number.signum() >= 0 && number.bitLength() <= width)
          .toList();
    }
  }

  private static boolean isPublic(String hex) {
    return AddressSpace.isPublic(HexFormat.of().parseHex(hex));
  }

  private static byte[] bytes(String literal) throws UnknownHostException {
    return LoopbackNetwork.literal(literal).getAddress();
  }
}
