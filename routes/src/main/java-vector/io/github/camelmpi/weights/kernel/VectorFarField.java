package io.github.camelmpi.weights.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link FarField} with the Vector API. It is compiled apart, because the incubator's warning cannot be turned off, and
 * uses only methods that are the same from JDK 17 to 25. Electrodes that do not fill a vector go to the plain loops.
 */
final class VectorFarField extends FarField {

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    @Override
    int lanes() {
        return SPECIES.length();
    }

    @Override
    void distances(Contacts contacts, int first, double x, double y, double z, double[] distances) {
        double[] xs = contacts.x();
        double[] ys = contacts.y();
        double[] zs = contacts.z();
        int e = first;
        for (; e <= distances.length - SPECIES.length(); e += SPECIES.length()) {
            DoubleVector dx = DoubleVector.fromArray(SPECIES, xs, e).sub(x);
            DoubleVector dy = DoubleVector.fromArray(SPECIES, ys, e).sub(y);
            DoubleVector dz = DoubleVector.fromArray(SPECIES, zs, e).sub(z);
            dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz)).sqrt().intoArray(distances, e);
        }
        super.distances(contacts, e, x, y, z, distances);
    }

    @Override
    boolean series(
            Contacts contacts, int first, double[] toStart, double[] toEnd, double length, double near, double[] row) {
        double[] scale = contacts.scale();
        boolean anyNear = false;
        int e = first;
        for (; e <= toStart.length - SPECIES.length(); e += SPECIES.length()) {
            DoubleVector s = DoubleVector.fromArray(SPECIES, toStart, e).add(DoubleVector.fromArray(SPECIES, toEnd, e));
            anyNear |= s.lt(near).anyTrue();
            DoubleVector inverse = DoubleVector.broadcast(SPECIES, 1.0).div(s);
            DoubleVector t = inverse.mul(length);
            DoubleVector u = t.mul(t);
            DoubleVector sum = u.mul(1.0 / 17).add(1.0 / 15);
            sum = sum.mul(u).add(1.0 / 13).mul(u).add(1.0 / 11).mul(u).add(1.0 / 9);
            sum = sum.mul(u).add(1.0 / 7).mul(u).add(1.0 / 5).mul(u).add(1.0 / 3);
            sum = sum.mul(u).add(1.0);
            sum.mul(inverse).mul(DoubleVector.fromArray(SPECIES, scale, e)).intoArray(row, e);
        }
        boolean restNear = super.series(contacts, e, toStart, toEnd, length, near, row);
        return anyNear || restNear;
    }
}
